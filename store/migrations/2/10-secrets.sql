-- Format 1 kept command lines as they were logged. Environment values stay, because --keep-env may
-- have asked for them; store/secrets.h withholds them on reading.

PRAGMA secure_delete = ON; -- The old text must not linger in the file's free space.

UPDATE source SET command = without_secrets(command), app = without_secrets(app);
UPDATE property SET value = without_secrets(value) WHERE section != 'environment';
UPDATE warning SET text = without_secrets(text);
UPDATE compiler SET command = without_secrets(command);
UPDATE run SET label = without_secrets(label);
UPDATE tag SET value = without_secrets(value);
