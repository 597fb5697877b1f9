-- A fleet has its own copy of each ship, so that saving or deleting a design never changes it.
CREATE TABLE fleets (
    user INTEGER NOT NULL,
    key TEXT NOT NULL, -- the name, folded
    name TEXT NOT NULL,
    ships TEXT NOT NULL, -- designs, one to a line
    PRIMARY KEY (user, key)
);
