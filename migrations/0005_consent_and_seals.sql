ALTER TABLE battles ADD COLUMN began_at REAL NOT NULL DEFAULT 0; -- when this phase did
ALTER TABLE battles ADD COLUMN chain TEXT NOT NULL DEFAULT ''; -- the hash of the record so far
ALTER TABLE battles ADD COLUMN size INTEGER NOT NULL DEFAULT 0; -- of its journal
UPDATE battles SET began_at = coalesce((SELECT max(acted_at) FROM seats WHERE battle = id), 0);

ALTER TABLE seats ADD COLUMN refereed INTEGER NOT NULL DEFAULT 0; -- has used a referee's powers
ALTER TABLE seats ADD COLUMN unaware INTEGER NOT NULL DEFAULT 0; -- has not acted since new terms

ALTER TABLE seeds ADD COLUMN after_action INTEGER NOT NULL DEFAULT 0;
ALTER TABLE seeds ADD COLUMN seal TEXT; -- NULL where the seed's own hash was posted instead
ALTER TABLE seeds ADD COLUMN run TEXT NOT NULL DEFAULT ''; -- of the bot that drew it

ALTER TABLE requests ADD COLUMN approvers TEXT NOT NULL DEFAULT '[]';

-- Made anew, because SQLite must read through the long columns to reach any that follow them.
ALTER TABLE journal RENAME TO old_journal;
CREATE TABLE journal (
    battle INTEGER NOT NULL REFERENCES battles ON DELETE CASCADE,
    number INTEGER NOT NULL,
    key TEXT NOT NULL,      -- the interaction's id, from which the dice were derived
    seed INTEGER NOT NULL,
    action TEXT NOT NULL,
    turn INTEGER NOT NULL,
    undone INTEGER NOT NULL DEFAULT 0,
    damage INTEGER NOT NULL,
    digest TEXT NOT NULL,   -- of the report's events
    ships TEXT NOT NULL,    -- the names that the report mentions
    brief TEXT NOT NULL,    -- the report, with only the events that the log shows
    report TEXT NOT NULL,
    replaced TEXT NOT NULL, -- the header and the changed ships as they were before
    PRIMARY KEY (battle, number),
    UNIQUE (battle, key)
);
