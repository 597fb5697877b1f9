-- bot/store/upgrades then rewrites the JSON, and drops what is named old_ here.

ALTER TABLE battles ADD COLUMN began_at REAL NOT NULL DEFAULT 0; -- when this phase did
ALTER TABLE battles ADD COLUMN chain TEXT NOT NULL DEFAULT ''; -- the hash of the record so far
ALTER TABLE battles ADD COLUMN size INTEGER NOT NULL DEFAULT 0; -- of its journal
UPDATE battles SET began_at = coalesce((SELECT max(acted_at) FROM seats WHERE battle = id), 0);

ALTER TABLE seats ADD COLUMN refereed INTEGER NOT NULL DEFAULT 0; -- has used a referee's powers
ALTER TABLE seats ADD COLUMN seen INTEGER NOT NULL DEFAULT 0; -- the last action when they last acted
UPDATE seats SET seen = coalesce((SELECT max(number) FROM journal
    WHERE battle = seats.battle AND json_extract(report, '$.seat') = seats.seat), 0);

-- Orders that were typed into a form and refused, to fill it in again.
CREATE TABLE drafts (
    battle INTEGER NOT NULL REFERENCES battles ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    stamp INTEGER NOT NULL,
    lines TEXT NOT NULL,
    PRIMARY KEY (battle, seat)
);

ALTER TABLE seeds ADD COLUMN after_action INTEGER NOT NULL DEFAULT 0;
ALTER TABLE seeds ADD COLUMN seal TEXT; -- NULL where the seed's own hash was posted instead
ALTER TABLE seeds ADD COLUMN run TEXT NOT NULL DEFAULT ''; -- of the bot that drew it

ALTER TABLE ships RENAME TO pieces;
ALTER TABLE pieces RENAME COLUMN number TO id;

-- Secret actions reach the journal only when their phase ends. They stay here afterwards, so that
-- undoing its end brings them back.
CREATE TABLE sealed (
    battle INTEGER NOT NULL REFERENCES battles ON DELETE CASCADE,
    turn INTEGER NOT NULL,
    phase TEXT NOT NULL,
    piece INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    actions TEXT NOT NULL,
    PRIMARY KEY (battle, turn, phase, piece)
) WITHOUT ROWID;
INSERT INTO sealed
    SELECT orders.battle, turn, 'orders', ship, json_extract(state, '$.seat'), json_array(
        json_object('type', 'order', 'ship', ship, 'order', json_object('steer', steer, 'thrust', thrust))
    ) FROM orders JOIN pieces ON pieces.battle = orders.battle AND id = ship;
DROP TABLE orders;

DELETE FROM requests WHERE after_action < (SELECT actions FROM battles WHERE id = battle);
ALTER TABLE requests RENAME COLUMN command TO old_command;
ALTER TABLE requests RENAME COLUMN act TO command;
ALTER TABLE requests ADD COLUMN warning TEXT NOT NULL DEFAULT ''; -- as its approvers were shown
ALTER TABLE requests ADD COLUMN approvers TEXT NOT NULL DEFAULT '[]';

-- The commands that buttons stand for.
CREATE TABLE buttons (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    battle INTEGER NOT NULL REFERENCES battles ON DELETE CASCADE,
    stamp INTEGER NOT NULL,
    progress INTEGER NOT NULL, -- a count that must not have changed by the time of the press
    command TEXT NOT NULL
);
CREATE INDEX buttons_by_battle ON buttons (battle);

ALTER TABLE outbox RENAME COLUMN offers TO buttons;
ALTER TABLE outbox DROP COLUMN token;
ALTER TABLE outbox ADD COLUMN interaction INTEGER; -- to look for a reply that arrived after all

-- Made anew, because SQLite must read through the long columns to reach any that follow them.
ALTER TABLE journal RENAME TO old_journal;
CREATE TABLE journal (
    battle INTEGER NOT NULL REFERENCES battles ON DELETE CASCADE,
    number INTEGER NOT NULL,
    key TEXT NOT NULL,      -- the interaction's id, from which the dice were derived
    seed INTEGER NOT NULL,
    action TEXT NOT NULL,
    turn INTEGER NOT NULL,  -- that it left the battle in
    story_turn INTEGER NOT NULL, -- in which it happened: for a turn's end, the one before
    undone INTEGER NOT NULL DEFAULT 0,
    damage INTEGER NOT NULL,
    digest TEXT NOT NULL,   -- of the report's events
    about TEXT NOT NULL,    -- the ids of the pieces that the report mentions
    brief TEXT NOT NULL,    -- of a long report: only the events that the log shows
    report TEXT NOT NULL,
    -- For undo: the ids of the pieces that it added or changed, and the state before it.
    changed TEXT NOT NULL,
    old_header TEXT NOT NULL,
    old_pieces TEXT NOT NULL, -- one to a line
    PRIMARY KEY (battle, number),
    UNIQUE (battle, key)
);
