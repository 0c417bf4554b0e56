-- Hosting

-- One row, which tells this database's backups from any other's.
CREATE TABLE identity (
    id TEXT NOT NULL,
    application_id INTEGER,       -- the Discord application that plays on it
    was_upgraded INTEGER NOT NULL -- it was played on before format 3, so some of its backups have no id
);
INSERT INTO identity VALUES (
    lower(hex(randomblob(16))),
    NULL,
    EXISTS (SELECT 1 FROM tables) OR EXISTS (SELECT 1 FROM sqlite_sequence WHERE seq > 0)
);

-- Who must be forgotten again if a backup is restored. A row goes with the last backup that is older than it.
CREATE TABLE forgotten (
    user_hash TEXT PRIMARY KEY,
    at INTEGER NOT NULL
) WITHOUT ROWID;

-- It came back with a backup, so players may have seen its order.
ALTER TABLE shuffles ADD COLUMN exposed INTEGER NOT NULL DEFAULT 0;
