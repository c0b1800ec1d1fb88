-- Judges saved on the Judges page. Rows are only added, so every version stays; a name's latest row is its current one.
CREATE TABLE judges (name VARCHAR NOT NULL, version VARCHAR NOT NULL, time DOUBLE NOT NULL, definition VARCHAR NOT NULL);
