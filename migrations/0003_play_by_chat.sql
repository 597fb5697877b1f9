-- Secret orders reach the journal only when the ships move. They stay here afterwards, so that
-- undoing the move brings them back.
CREATE TABLE orders (
    battle INTEGER NOT NULL REFERENCES battles ON DELETE CASCADE,
    turn INTEGER NOT NULL,
    ship INTEGER NOT NULL,
    steer INTEGER NOT NULL,
    thrust INTEGER NOT NULL,
    PRIMARY KEY (battle, turn, ship)
) WITHOUT ROWID;

ALTER TABLE battles ADD COLUMN deadline REAL;
ALTER TABLE battles ADD COLUMN due REAL; -- the reminder, and after that the deadline
ALTER TABLE battles ADD COLUMN stirred INTEGER NOT NULL DEFAULT 0; -- someone acted in this phase
CREATE INDEX battles_by_due ON battles (due) WHERE due IS NOT NULL;

CREATE TABLE campaigns (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild INTEGER NOT NULL,
    name TEXT NOT NULL,
    creator INTEGER
);
CREATE INDEX campaigns_by_guild ON campaigns (guild);

ALTER TABLE battles ADD COLUMN campaign INTEGER;
CREATE INDEX battles_by_campaign ON battles (campaign) WHERE campaign IS NOT NULL;

CREATE TABLE chronicle (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    at REAL NOT NULL,
    user INTEGER,
    name TEXT,
    report TEXT NOT NULL
);
CREATE INDEX chronicle_by_campaign ON chronicle (campaign);

CREATE TABLE roster (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    key TEXT NOT NULL, -- the ship's name, folded
    user INTEGER,
    name TEXT,
    ship TEXT NOT NULL,
    PRIMARY KEY (campaign, key)
);
