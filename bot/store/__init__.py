"""The SQLite file: all the SQL, and its migrations."""
