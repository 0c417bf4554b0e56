worker: python -m bot serve --require-database-path
