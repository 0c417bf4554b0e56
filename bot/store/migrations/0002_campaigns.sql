-- bot/store/upgrades.py finishes this migration: it rewrites the JSON, and drops the table old_undos.

-- A table's deck, fights and prompts hang on its own id; everything else hangs on its campaign's.
ALTER TABLE tables ADD COLUMN campaign_id INTEGER REFERENCES tables;  -- none for a campaign's home
ALTER TABLE tables ADD COLUMN dm_user_id INTEGER;                     -- whose DM it is
CREATE INDEX tables_by_campaign ON tables (campaign_id) WHERE campaign_id IS NOT NULL;
CREATE INDEX tables_by_dm ON tables (dm_user_id) WHERE dm_user_id IS NOT NULL;

ALTER TABLE entries ADD COLUMN people TEXT;  -- whose each name in the summary is, and whose each hand
ALTER TABLE entries ADD COLUMN weight INTEGER NOT NULL DEFAULT 1;
ALTER TABLE entries ADD COLUMN origin_id INTEGER;  -- the table it was played at, if not the campaign's home
ALTER TABLE entries ADD COLUMN imported INTEGER NOT NULL DEFAULT 0;
UPDATE entries SET weight = 0 WHERE kind = 'turn';
UPDATE entries SET weight = 0
WHERE kind = 'save' AND CASE WHEN json_valid(outcome) THEN json_type(outcome, '$.save.ending') = 'null' END;
UPDATE entries SET weight = 2
WHERE luck GLOB '*,1]*' OR luck GLOB '*,20]*'
   OR (kind = 'fight' AND (summary LIKE '% started a fight%' OR summary GLOB '* ended in round [0-9]*.'));
CREATE INDEX notable_entries ON entries (table_id) WHERE weight = 2;
CREATE INDEX entries_by_origin ON entries (origin_id) WHERE origin_id IS NOT NULL;
UPDATE entries SET imported = 1 WHERE interaction_id IS NULL AND user_id;
UPDATE tables SET dm_user_id = coalesce(
    (SELECT user_id FROM entries WHERE table_id = tables.id AND interaction_id IS NOT NULL),
    (SELECT owner_id FROM prompts WHERE table_id = tables.id)
) WHERE guild_id IS NULL;

CREATE TABLE chores (name TEXT PRIMARY KEY) WITHOUT ROWID;  -- left for the next start

ALTER TABLE characters ADD COLUMN borrower_user_id INTEGER;
-- The borrower, while they play this character in place of their own.
ALTER TABLE characters ADD COLUMN chosen_by_user_id INTEGER;

ALTER TABLE fights ADD COLUMN nudged_step INTEGER;  -- the last step at which whoever was up was reminded

ALTER TABLE prompts ADD COLUMN messages TEXT NOT NULL DEFAULT '';  -- "channel/message" of each that shows it
UPDATE prompts SET messages = coalesce((
    SELECT ' ' || substr(place, instr(place, '/') + 1) || '/' || message_id FROM entries
    WHERE id = coalesce(
        json_extract(prompts.trail, '$.entry_id'),
        (SELECT max(entry_id) FROM undos
         WHERE table_id = prompts.table_id AND json_extract(effects, '$.ask_id') = prompts.id)
    )
), '') WHERE kind != 'hand' OR json_extract(state, '$.ask_id') IS NULL;

ALTER TABLE npcs RENAME TO old_npcs;
CREATE TABLE npcs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    maker_user_id INTEGER,
    name TEXT NOT NULL,
    npc TEXT NOT NULL,
    UNIQUE (table_id, name)
);
INSERT INTO npcs (table_id, maker_user_id, name, npc)
SELECT table_id, (
    SELECT user_id FROM entries
    WHERE table_id = old_npcs.table_id AND kind = 'npc' AND instr(summary, 'Saved ' || old_npcs.name || ':') = 1
    ORDER BY id DESC
), name, npc FROM old_npcs;
DROP TABLE old_npcs;

ALTER TABLE undos RENAME TO old_undos;
CREATE TABLE undos (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    entry_id INTEGER NOT NULL,
    bar TEXT,                -- why it can't be undone
    also_id INTEGER,         -- another entry that is undone with it
    changes TEXT NOT NULL,
    PRIMARY KEY (table_id, channel_id, entry_id)
) WITHOUT ROWID;

-- Long changes that have begun, and the tables that are closed until they end.
CREATE TABLE jobs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    caller TEXT NOT NULL,
    task TEXT NOT NULL,
    upload_id INTEGER        -- that it reads
);
CREATE TABLE busy_tables (
    table_id INTEGER PRIMARY KEY,
    job_id INTEGER NOT NULL REFERENCES jobs ON DELETE CASCADE
);

-- A file to import. It is too large to go with its prompt in one transaction, so it has no foreign key.
CREATE TABLE uploads (
    upload_id INTEGER NOT NULL,
    place INTEGER NOT NULL,
    piece BLOB NOT NULL,
    UNIQUE (upload_id, place)
);
CREATE TABLE imports (
    table_id INTEGER PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
    bytes INTEGER NOT NULL   -- against its server's quota
);
