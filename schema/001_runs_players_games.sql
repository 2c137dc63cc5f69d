-- docs/database.md describes every table and view.

CREATE TABLE runs (
    id INTEGER PRIMARY KEY,
    token TEXT NOT NULL UNIQUE, -- random; marks the run's games in PGN files
    kind TEXT NOT NULL, -- match, gauntlet, tournament, play or import
    state TEXT NOT NULL DEFAULT 'unfinished', -- or finished
    started_at TEXT NOT NULL DEFAULT (datetime('now')), -- UTC
    seed INTEGER,
    version TEXT NOT NULL, -- of arena
    config TEXT NOT NULL -- JSON
);

CREATE TABLE players (
    id INTEGER PRIMARY KEY,
    identity TEXT NOT NULL UNIQUE, -- a hash of program_hash, options and the limit
    name TEXT NOT NULL, -- the latest that it played under
    program TEXT NOT NULL DEFAULT '',
    program_hash TEXT NOT NULL DEFAULT '',
    options TEXT NOT NULL DEFAULT '{}', -- JSON
    tc TEXT,
    movetime REAL,
    depth INTEGER,
    nodes INTEGER
);

-- A player under the name that it has in one run.
CREATE TABLE entrants (
    id INTEGER PRIMARY KEY,
    run_id INTEGER NOT NULL REFERENCES runs,
    player_id INTEGER NOT NULL REFERENCES players,
    name TEXT NOT NULL,
    elo REAL, -- given with elo=, which makes it an anchor
    engine_name TEXT NOT NULL DEFAULT '', -- as the engine reports it
    engine_author TEXT NOT NULL DEFAULT '',
    UNIQUE (run_id, name, player_id)
);

CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    run_id INTEGER NOT NULL REFERENCES runs,
    number INTEGER NOT NULL, -- in the run's schedule; 2k - 1 and 2k are a pair
    white_id INTEGER NOT NULL REFERENCES entrants,
    black_id INTEGER NOT NULL REFERENCES entrants,
    result TEXT NOT NULL CHECK (result IN ('1-0', '0-1', '1/2-1/2')),
    ending TEXT NOT NULL,
    reason TEXT NOT NULL DEFAULT '',
    fingerprint INTEGER, -- a hash of the players and the moves
    repeats TEXT, -- 'run' or 'pool': an earlier game of this run, or of another, is the same
    started REAL, -- Unix time
    seconds REAL,
    worker TEXT,
    time_factor REAL NOT NULL DEFAULT 1,
    eco TEXT NOT NULL DEFAULT '',
    opening TEXT NOT NULL DEFAULT '',
    fen TEXT, -- NULL for the usual start
    chess960 INTEGER NOT NULL DEFAULT 0,
    opening_plies INTEGER NOT NULL DEFAULT 0,
    plies INTEGER NOT NULL DEFAULT 0, -- opening included
    tags TEXT, -- JSON: an imported game's PGN tags
    moves TEXT NOT NULL DEFAULT '', -- UCI, opening included
    -- JSON arrays with an item per ply after the opening; NULL when every item would be.
    -- A row per move would take several times the space.
    scores TEXT, -- centipawns from the mover's side, "M3", "M-2" or "book"
    depths TEXT,
    nodes TEXT,
    times TEXT, -- milliseconds
    UNIQUE (run_id, number)
);

CREATE INDEX games_by_fingerprint ON games (fingerprint, run_id);

CREATE TABLE forfeits (
    game_id INTEGER PRIMARY KEY REFERENCES games,
    colour TEXT NOT NULL, -- white or black
    exit_status INTEGER, -- negative for a signal; NULL if it was still running
    stderr TEXT NOT NULL,
    transcript TEXT NOT NULL,
    reproduce TEXT NOT NULL
);

CREATE VIEW game_list AS
SELECT
    games.id, games.run_id, number, white.name AS white, black.name AS black, result, ending,
    reason, eco, opening, plies, datetime(started, 'unixepoch') AS started_at, seconds, worker
FROM games
JOIN entrants AS white ON white.id = white_id
JOIN entrants AS black ON black.id = black_id;

CREATE VIEW scores AS
SELECT
    games.run_id, entrants.name, count(*) AS games,
    sum(result = iif(entrants.id = white_id, '1-0', '0-1')) AS wins,
    sum(result = '1/2-1/2') AS draws,
    sum(result = iif(entrants.id = white_id, '0-1', '1-0')) AS losses
FROM games
JOIN entrants ON entrants.id IN (white_id, black_id)
GROUP BY games.run_id, entrants.name;

CREATE VIEW moves AS
SELECT
    game_id, ply, iif(is_white, 'white', 'black') AS colour, move,
    iif(typeof(score) = 'integer', score, NULL) AS cp,
    iif(score LIKE 'M%', CAST(substr(score, 2) AS INTEGER), NULL) AS mate,
    depth, nodes, ms, item IS NULL OR score IS 'book' AS book
FROM (
    SELECT
        *, json_extract(scores, item) AS score, json_extract(depths, item) AS depth,
        json_extract(node_counts, item) AS nodes, json_extract(times, item) AS ms
    FROM (
        SELECT
            games.id AS game_id, key + 1 AS ply, value AS move,
            key % 2 = (instr(coalesce(fen, ''), ' b ') > 0) AS is_white,
            iif(key < opening_plies, NULL, '$[' || (key - opening_plies) || ']') AS item,
            scores, depths, nodes AS node_counts, times
        FROM games, json_each('["' || replace(games.moves, ' ', '","') || '"]')
        WHERE games.moves != ''
    )
);
