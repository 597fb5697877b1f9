CREATE TABLE meta (
    key TEXT PRIMARY KEY,
    value TEXT NOT NULL
);

-- AUTOINCREMENT, because buttons carry a battle's id and must never meet a later battle.
CREATE TABLE battles (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    channel INTEGER NOT NULL,
    guild INTEGER,
    header TEXT NOT NULL,
    ended INTEGER NOT NULL,
    stamp INTEGER NOT NULL,   -- rises with every change of phase, and never falls
    actions INTEGER NOT NULL, -- the number of the last action
    seed INTEGER NOT NULL     -- the number of the seed in use
);
CREATE INDEX battles_by_channel ON battles (channel, id);
CREATE UNIQUE INDEX one_open_battle ON battles (channel) WHERE NOT ended;

CREATE TABLE seats (
    battle INTEGER NOT NULL REFERENCES battles ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    user INTEGER,
    name TEXT,
    acted_at REAL NOT NULL,
    PRIMARY KEY (battle, seat)
) WITHOUT ROWID;

CREATE TABLE ships (
    battle INTEGER NOT NULL REFERENCES battles ON DELETE CASCADE,
    number INTEGER NOT NULL,
    state TEXT NOT NULL,
    PRIMARY KEY (battle, number)
);

CREATE TABLE seeds (
    battle INTEGER NOT NULL REFERENCES battles ON DELETE CASCADE,
    number INTEGER NOT NULL,
    seed BLOB NOT NULL,
    PRIMARY KEY (battle, number)
) WITHOUT ROWID;

CREATE TABLE journal (
    battle INTEGER NOT NULL REFERENCES battles ON DELETE CASCADE,
    number INTEGER NOT NULL,
    key TEXT NOT NULL,      -- the interaction's id, from which the dice were derived
    seed INTEGER NOT NULL,
    action TEXT NOT NULL,
    turn INTEGER NOT NULL,
    undone INTEGER NOT NULL DEFAULT 0,
    report TEXT NOT NULL,
    replaced TEXT NOT NULL, -- the header and the changed ships as they were before
    PRIMARY KEY (battle, number),
    UNIQUE (battle, key)
);

CREATE TABLE requests (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    battle INTEGER NOT NULL REFERENCES battles ON DELETE CASCADE,
    after_action INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    command TEXT NOT NULL,
    act TEXT NOT NULL
);
CREATE INDEX requests_by_battle ON requests (battle);
