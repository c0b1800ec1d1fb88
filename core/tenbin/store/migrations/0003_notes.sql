-- What people write in a review meeting.
CREATE TABLE notes (id VARCHAR NOT NULL, run VARCHAR NOT NULL, position INTEGER NOT NULL, time DOUBLE NOT NULL, text VARCHAR NOT NULL);

-- Rows are only added, so that two people deciding at once lose nothing. The latest one stands.
CREATE TABLE decisions (
    run_a VARCHAR NOT NULL,
    variant_a VARCHAR NOT NULL,
    run_b VARCHAR NOT NULL,
    variant_b VARCHAR NOT NULL,
    time DOUBLE NOT NULL,
    choice VARCHAR NOT NULL,
    text VARCHAR NOT NULL
);
