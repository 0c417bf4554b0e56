-- Columns that hold JSON are written and read by bot/store/codec.py.
-- AUTOINCREMENT marks the ids that buttons carry: they are never used twice.

CREATE TABLE tables (
    id INTEGER PRIMARY KEY,  -- the channel
    guild_id INTEGER,
    parent_id INTEGER,       -- of a thread that is a table of its own
    house TEXT NOT NULL,
    gms TEXT NOT NULL,
    gone_at INTEGER          -- when its channel or server was lost
);
CREATE INDEX tables_by_guild ON tables (guild_id);

CREATE TABLE shuffles (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    fingerprint TEXT NOT NULL,
    salt TEXT NOT NULL,
    cards TEXT NOT NULL,     -- top first
    reason TEXT NOT NULL,
    drawn INTEGER NOT NULL CHECK (drawn BETWEEN 0 AND 54),
    discards TEXT NOT NULL,
    draws TEXT NOT NULL,     -- "entry:count" for each action, in order
    secret INTEGER NOT NULL,
    live INTEGER NOT NULL
);
CREATE UNIQUE INDEX one_live_shuffle ON shuffles (table_id) WHERE live AND NOT secret;
CREATE INDEX shuffles_by_table ON shuffles (table_id, secret);
CREATE INDEX shuffles_by_fingerprint ON shuffles (table_id, fingerprint);

CREATE TABLE entries (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    interaction_id INTEGER UNIQUE,
    version INTEGER NOT NULL,
    at INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    user_name TEXT NOT NULL,
    kind TEXT NOT NULL,
    summary TEXT NOT NULL,
    hands TEXT NOT NULL,
    shuffles TEXT NOT NULL,
    luck TEXT NOT NULL,
    outcome TEXT,
    others TEXT,             -- the other people it names, so that they can be forgotten
    secret INTEGER NOT NULL,
    undone INTEGER NOT NULL,
    place TEXT NOT NULL,     -- "server/channel", for the link
    message_id INTEGER
);
CREATE INDEX entries_by_table ON entries (table_id);
CREATE INDEX entries_by_user ON entries (user_id, table_id);
CREATE INDEX entries_naming_others ON entries (others) WHERE others IS NOT NULL;

CREATE TABLE undos (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    entry_id INTEGER NOT NULL,
    effects TEXT NOT NULL,
    fight TEXT,              -- the fight's state before the action, if that changed it
    PRIMARY KEY (table_id, channel_id, entry_id)
) WITHOUT ROWID;

CREATE TABLE characters (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    owner_id INTEGER NOT NULL,
    owner_name TEXT NOT NULL,
    name TEXT NOT NULL,
    active INTEGER NOT NULL,
    sheet TEXT NOT NULL,
    UNIQUE (table_id, name)
);
CREATE UNIQUE INDEX one_active_character ON characters (table_id, owner_id) WHERE active;

CREATE TABLE weapons (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    owner_id INTEGER NOT NULL,
    owner_name TEXT NOT NULL,
    character_id INTEGER REFERENCES characters ON DELETE CASCADE,
    name TEXT NOT NULL,
    equipped INTEGER NOT NULL,
    weapon TEXT NOT NULL
);
CREATE INDEX weapons_by_owner ON weapons (table_id, owner_id);
CREATE INDEX weapons_by_character ON weapons (character_id);
CREATE UNIQUE INDEX one_equipped_weapon ON weapons (table_id, owner_id, coalesce(character_id, 0)) WHERE equipped;

CREATE TABLE npcs (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    name TEXT NOT NULL,
    npc TEXT NOT NULL,
    PRIMARY KEY (table_id, name)
);

CREATE TABLE fights (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    channel_id INTEGER UNIQUE,  -- none while it has no thread
    gm_id INTEGER,
    step INTEGER NOT NULL DEFAULT 0,
    revision INTEGER NOT NULL DEFAULT 1,
    tracker_id INTEGER,
    tracker_revision INTEGER NOT NULL DEFAULT 0,
    controls_id INTEGER,
    controls_step INTEGER NOT NULL DEFAULT 0,
    state TEXT NOT NULL
);
CREATE INDEX fights_by_table ON fights (table_id);

-- Whatever waits for a tap: open hands, half-made characters and weapons, asks, confirmations.
CREATE TABLE prompts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    kind TEXT NOT NULL,
    owner_id INTEGER NOT NULL,
    at INTEGER NOT NULL,
    step INTEGER NOT NULL DEFAULT 0,
    trail TEXT,              -- the shuffles that its message has drawn from so far
    state TEXT NOT NULL
);
CREATE INDEX prompts_by_table ON prompts (table_id, kind);
CREATE UNIQUE INDEX one_open_hand ON prompts (table_id, owner_id) WHERE kind = 'hand';
