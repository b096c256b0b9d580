-- Its entity extends BaseEntity.
CREATE TABLE task (id $identity, body VARCHAR(20), due_at $moment, seen_at $moment,
                   create_by VARCHAR(20), create_time $moment, update_by VARCHAR(20), update_time $moment);
