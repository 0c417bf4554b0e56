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

-- An empty GM's seat now needs a player's consent, which replaces the day's guard on whoever took it.
UPDATE tables SET gms = json_remove(gms, '$.guard');
UPDATE undos SET changes = (
    SELECT json_group_array(json(value)) FROM json_each(changes)
    WHERE json_extract(value, '$[2]') != '["gms","guard"]'
) WHERE instr(changes, '["gms","guard"]');

-- Where to find the name of a GM or a borrower who has not acted yet.
CREATE INDEX introductions ON entries (table_id) WHERE kind IN ('gm', 'character') AND others IS NOT NULL;

-- An open hand's credit now says whose character it is. Format 1 left that out.
UPDATE prompts SET state = json_set(state, '$.credit.user_id', owner_id)
WHERE kind = 'hand' AND json_type(state, '$.credit.user_id') IS NULL;
