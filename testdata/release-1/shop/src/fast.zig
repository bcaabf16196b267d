const limit = 1;
