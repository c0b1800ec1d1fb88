-- One embedding, as little-endian float32. The key is a hash of the model, the text and its role.
CREATE TABLE vectors (key VARCHAR NOT NULL, vector BLOB NOT NULL);

-- The vectors of the windows that a model cuts a text into, so that a known text needs no tokenizer.
CREATE TABLE windows (key VARCHAR NOT NULL, vector_keys VARCHAR[] NOT NULL);
