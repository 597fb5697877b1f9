-- A battle that is already running keeps its rule: the ships of a captain who is late drift.
UPDATE battles SET header = json_set(header, '$.rulings.absent', 'drift');
UPDATE journal SET old_header = json_set(old_header, '$.rulings.absent', 'drift');
