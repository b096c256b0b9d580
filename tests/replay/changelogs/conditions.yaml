databaseChangeLog:
  - changeSet:
      id: first
      author: a
      changes:
        - createTable:
            tableName: scratch
            columns: &one
              - column: {name: id, type: int, constraints: {primaryKey: true}}
        - addColumn:
            tableName: scratch
            columns:
              - column: {name: b, type: int, constraints: {references: book(id), foreignKeyName: fk_b}}
        - dropAllForeignKeyConstraints: {baseTableName: scratch}
        - dropPrimaryKey: {tableName: scratch}
  - changeSet:
      {id: in_context, author: a, context: "dev and !test",
       changes: [{createTable: {tableName: in_context, columns: *one}}]}
  - changeSet:
      {id: out_of_context, author: a, contextFilter: "test, (prod and dev)",
       changes: [{createTable: {tableName: out_of_context, columns: *one}}]}
  - changeSet:
      {id: labelled, author: a, labels: "one, two",
       changes: [{createTable: {tableName: labelled, columns: *one}}]}
  - changeSet:
      {id: other_label, author: a, labels: three,
       changes: [{createTable: {tableName: other_label, columns: *one}}]}
  - changeSet:
      {id: only_postgresql, author: a, dbms: postgresql,
       changes: [{createTable: {tableName: only_postgresql, columns: *one}}]}
  - changeSet:
      {id: not_mysql, author: a, dbms: "!mysql",
       changes: [{createTable: {tableName: not_mysql, columns: *one}}]}
  - changeSet:
      {id: ignored, author: a, ignore: true,
       changes: [{createTable: {tableName: ignored, columns: *one}}]}
  - changeSet:
      {id: has_table, author: a, preConditions: [{onFail: MARK_RAN},
         {tableExists: {tableName: book}}],
       changes: [{createTable: {tableName: has_table, columns: *one}}]}
  - changeSet:
      {id: lacks_table, author: a, preConditions: [{onFail: MARK_RAN},
         {not: [{tableExists: {tableName: book}}]}],
       changes: [{createTable: {tableName: lacks_table, columns: *one}}]}
  - changeSet:
      {id: has_view, author: a, preConditions: [{onFail: MARK_RAN},
         {viewExists: {viewName: names}}],
       changes: [{createTable: {tableName: has_view, columns: *one}}]}
  - changeSet:
      {id: has_column, author: a, preConditions: [{onFail: MARK_RAN},
         {columnExists: {tableName: book, columnName: name}}],
       changes: [{createTable: {tableName: has_column, columns: *one}}]}
  - changeSet:
      {id: old_column, author: a, preConditions: [{onFail: MARK_RAN},
         {columnExists: {tableName: book, columnName: title}}],
       changes: [{createTable: {tableName: old_column, columns: *one}}]}
  - changeSet:
      {id: has_index, author: a, preConditions: [{onFail: MARK_RAN},
         {indexExists: {tableName: book, indexName: ix_price}}],
       changes: [{createTable: {tableName: has_index, columns: *one}}]}
  - changeSet:
      {id: old_index, author: a, preConditions: [{onFail: MARK_RAN},
         {indexExists: {tableName: book, indexName: ix_gone}}],
       changes: [{createTable: {tableName: old_index, columns: *one}}]}
  - changeSet:
      {id: has_key, author: a, preConditions: [{onFail: MARK_RAN},
         {foreignKeyConstraintExists: {foreignKeyTableName: book, foreignKeyName: fk_again}}],
       changes: [{createTable: {tableName: has_key, columns: *one}}]}
  - changeSet:
      {id: old_key, author: a, preConditions: [{onFail: MARK_RAN},
         {foreignKeyConstraintExists: {foreignKeyTableName: book, foreignKeyName: fk_spare}}],
       changes: [{createTable: {tableName: old_key, columns: *one}}]}
  - changeSet:
      {id: has_primary, author: a, preConditions: [{onFail: MARK_RAN},
         {primaryKeyExists: {tableName: book}}],
       changes: [{createTable: {tableName: has_primary, columns: *one}}]}
  - changeSet:
      {id: has_unique, author: a, dbms: postgresql, preConditions: [{onFail: MARK_RAN},
         {uniqueConstraintExists: {tableName: book, constraintName: ux_name}}],
       changes: [{createTable: {tableName: has_unique, columns: *one}}]}
  - changeSet:
      {id: either, author: a, preConditions: [{onFail: MARK_RAN},
         {or: [{dbms: {type: oracle}}, {changeSetExecuted: {id: first, author: a, changeLogFile: conditions.yaml}}]}],
       changes: [{createTable: {tableName: either, columns: *one}}]}
  - changeSet:
      {id: asked, author: a, preConditions: [{onFail: MARK_RAN},
         {sqlCheck: {expectedResult: 1, sql: "select count(*) from information_schema.table_constraints where lower(constraint_name) = 'never'"}}],
       changes: [{createTable: {tableName: asked, columns: *one}}]}
  - changeSet:
      {id: fails, author: a, failOnError: false, changes: [{dropTable: {tableName: absent}}]}
  - changeSet:
      id: rows
      author: a
      preConditions: [{onFail: CONTINUE}, {sqlCheck: {expectedResult: 0, sql: select count(*) from shelf}}]
      changes: [{sql: {sql: "DELETE FROM book"}}]
