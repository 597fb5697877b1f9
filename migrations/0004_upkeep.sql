-- Results that are stored and not yet known to be posted.
CREATE TABLE outbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    channel INTEGER NOT NULL,
    guild INTEGER,
    battle INTEGER REFERENCES battles ON DELETE CASCADE,
    report TEXT NOT NULL,
    offers TEXT NOT NULL,
    token TEXT -- the interaction's, to ask Discord whether the reply arrived after all
);

-- Servers that the bot has left, and channels that were deleted.
CREATE TABLE departures (
    kind TEXT NOT NULL CHECK (kind IN ('guild', 'channel')),
    id INTEGER NOT NULL,
    at REAL NOT NULL,
    PRIMARY KEY (kind, id)
) WITHOUT ROWID;

ALTER TABLE battles ADD COLUMN parent INTEGER; -- a thread's channel, with which it is deleted
CREATE INDEX battles_by_guild ON battles (guild);
CREATE INDEX battles_by_parent ON battles (parent) WHERE parent IS NOT NULL;
