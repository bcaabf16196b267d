<?php

return [
    'currency' => env('QUOTE_CURRENCY', 'EUR'),
];
