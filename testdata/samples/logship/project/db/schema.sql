CREATE TABLE batches (
  id INTEGER PRIMARY KEY,
  shipped_at TIMESTAMP
);
