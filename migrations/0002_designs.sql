CREATE TABLE designs (
    user INTEGER NOT NULL,
    key TEXT NOT NULL, -- the name, folded
    design TEXT NOT NULL,
    PRIMARY KEY (user, key)
);
