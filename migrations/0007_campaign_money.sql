ALTER TABLE campaigns ADD COLUMN budget INTEGER; -- NULL: it is played without money
ALTER TABLE campaigns ADD COLUMN rulings TEXT NOT NULL DEFAULT '{}'; -- that its battles start with
UPDATE campaigns SET rulings = coalesce((SELECT json_extract(header, '$.rulings') FROM battles
    WHERE campaign = campaigns.id AND ended ORDER BY id DESC LIMIT 1), '{}');

CREATE TABLE captains (
    id INTEGER PRIMARY KEY,
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    user INTEGER, -- NULL after /forget
    name TEXT,
    side TEXT NOT NULL DEFAULT '', -- the named side that they last had
    battles INTEGER NOT NULL DEFAULT 0,
    wins INTEGER NOT NULL DEFAULT 0,
    destroyed INTEGER NOT NULL DEFAULT 0, -- their share of the enemy's points
    UNIQUE (campaign, user)
);

-- A purse is stored nowhere: it is the budget, plus these rows.
CREATE TABLE ledger (
    id INTEGER PRIMARY KEY,
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    captain INTEGER REFERENCES captains ON DELETE CASCADE, -- NULL for income, which is everyone's
    points INTEGER NOT NULL, -- spending is negative
    held INTEGER NOT NULL DEFAULT 0, -- set aside for a ship in set-up, and not yet paid
    -- For a ship. The battle is no foreign key, because erasing it must refund nothing.
    battle INTEGER,
    ship INTEGER,
    key TEXT UNIQUE -- for income: the interaction's id, so that it is never paid twice
);
CREATE INDEX ledger_by_campaign ON ledger (campaign);
CREATE INDEX ledger_by_captain ON ledger (captain);
CREATE UNIQUE INDEX ledger_by_ship ON ledger (battle, ship) WHERE battle IS NOT NULL;

-- Standings and sides from the battles already fought. Those had no verdict, so nobody has a win.
CREATE TEMP TABLE fought AS
    SELECT campaign, battle, json_extract(header, '$.turn') > 0 AS began,
        json_extract(state, '$.seat') AS seat,
        coalesce(json_extract(state, '$.side'), '') AS named,
        coalesce(nullif(json_extract(state, '$.side'), ''), json_extract(state, '$.seat')) AS side,
        iif(json_extract(state, '$.destroyed'), coalesce(json_extract(state, '$.points'), 0), 0) AS lost
    FROM battles b JOIN pieces ON battle = b.id
    WHERE ended AND campaign IN (SELECT id FROM campaigns) AND pieces.id <= 1000000;
CREATE INDEX temp.fought_by_battle ON fought (battle);

-- With max(), SQLite takes the name and the side from the row of the latest battle.
INSERT INTO captains (campaign, user, name, side, battles, destroyed)
    SELECT campaign, user, name, named, battles, destroyed FROM (
        SELECT campaign, user, name, named, max(battle),
            sum(counts) AS battles, sum(counts * share) AS destroyed
        FROM (
            SELECT campaign, battle, user, name, named,
                began AND EXISTS (SELECT 1 FROM fought f WHERE f.battle = own.battle
                    AND f.side != own.side AND f.seat != own.seat) AS counts,
                (SELECT coalesce(sum(lost), 0) FROM fought f WHERE f.battle = own.battle
                    AND f.side != own.side AND f.seat != own.seat)
                / (SELECT count(DISTINCT seat) FROM fought f
                    WHERE f.battle = own.battle AND f.side = own.side) AS share
            FROM fought own JOIN seats USING (battle, seat)
            WHERE user IS NOT NULL GROUP BY battle, seat
        ) GROUP BY campaign, user
    );
DROP TABLE fought;
INSERT OR IGNORE INTO captains (campaign, user, name)
    SELECT campaign, user, name FROM roster WHERE user IS NOT NULL;
