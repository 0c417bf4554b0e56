-- The borrower, while they play this character in place of their own.
ALTER TABLE characters ADD COLUMN chosen_by_user_id INTEGER;
