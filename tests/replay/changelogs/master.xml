<?xml version="1.0" encoding="UTF-8"?>
<databaseChangeLog xmlns="http://www.liquibase.org/xml/ns/dbchangelog"
    xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://www.liquibase.org/xml/ns/dbchangelog http://www.liquibase.org/xml/ns/dbchangelog/dbchangelog-latest.xsd">
  <property name="moment" value="datetime(6)" dbms="mysql, mariadb"/>
  <property name="moment" value="timestamp"/>
  <property name="width" value="11" context="test"/>
  <property name="width" value="22"/>
  <property name="prefix" value="unused"/>

  <changeSet id="last" author="a" runOrder="last">
    <addColumn tableName="shelf"><column name="at_the_end" type="int"/></addColumn>
  </changeSet>
  <changeSet id="tables" author="a">
    <comment>Shelves, and what stands on them</comment>
    <createSequence sequenceName="tickets" startValue="5"/>
    <createTable tableName="shelf" remarks="It's for books">
      <column name="id" type="bigint" autoIncrement="true"><constraints primaryKey="true" primaryKeyName="pk_shelf"/></column>
      <column name="code" type="varchar(${width})" remarks="On its é label"><constraints nullable="false" unique="true"/></column>
      <column name="hall" type="int" defaultValueNumeric="1"><constraints unique="true" uniqueConstraintName="ux_place"/></column>
      <column name="aisle" type="int" defaultValue="2"><constraints unique="true" uniqueConstraintName="ux_place"/></column>
      <column name="open" type="boolean" defaultValueBoolean="true"/>
      <column name="full_up" type="boolean" defaultValue="0"/>
      <column name="order" type="varchar(9)" defaultValue="it's"/>
      <column name="empty" type="varchar(9)" defaultValue=""/>
      <column name="mixedCase" type="${moment}"/>
      <column name="UPPER_CASE" type="datetime" defaultValueComputed="CURRENT_TIMESTAMP"/>
      <column name="since" type="date" defaultValueDate="2020-02-03"/>
      <column name="until" type="datetime" defaultValueDate="2020-02-03T04:05:06"/>
    </createTable>
    <createTable tableName="${prefix}_book">
      <column name="id" type="int"><constraints nullable="false"/></column>
      <column name="shelf_id" type="bigint"><constraints references="shelf(id)" foreignKeyName="fk_shelf" deleteCascade="true"/></column>
      <column name="spare_id" type="bigint"><constraints referencedTableName="shelf" referencedColumnNames="id" foreignKeyName="fk_spare"/></column>
      <column name="title" type="varchar(20)" defaultValue="none" remarks="Lost on MySQL"><constraints nullable="false"/></column>
      <column name="pages" type="int"/>
      <column name="gone" type="int"/>
    </createTable>
    <rollback><dropTable tableName="shelf"/></rollback>
  </changeSet>
  <changeSet id="changes" author="a">
    <renameTable oldTableName="${prefix}_book" newTableName="book"/>
    <addPrimaryKey tableName="book" columnNames="id" constraintName="pk_book"/>
    <addAutoIncrement tableName="book" columnName="id" columnDataType="int"/>
    <addColumn tableName="book">
      <column name="isbn" type="char(13)" remarks="Without dashes"><constraints unique="true" uniqueConstraintName="ux_isbn"/></column>
      <column name="price" type="decimal(8,2)" defaultValueNumeric="9.5"><constraints nullable="false"/></column>
      <column name="lent_to" type="bigint"><constraints references="shelf(id)" foreignKeyName="fk_lent"/></column>
    </addColumn>
    <addColumn tableName="book"><column name="lent" type="boolean" valueBoolean="false"><constraints nullable="false"/></column></addColumn>
    <renameColumn tableName="book" oldColumnName="title" newColumnName="name" columnDataType="varchar(20)"/>
    <modifyDataType tableName="book" columnName="pages" newDataType="bigint"/>
    <addNotNullConstraint tableName="book" columnName="pages" columnDataType="bigint" defaultNullValue="0"/>
    <addDefaultValue tableName="book" columnName="pages" defaultValueNumeric="7"/>
    <dropNotNullConstraint tableName="shelf" columnName="code" columnDataType="varchar(22)"/>
    <dropDefaultValue tableName="shelf" columnName="hall"/>
    <dropColumn tableName="book" columnName="gone"/>
    <dropForeignKeyConstraint baseTableName="book" constraintName="fk_spare"/>
    <addForeignKeyConstraint baseTableName="book" baseColumnNames="spare_id" referencedTableName="shelf" referencedColumnNames="id" constraintName="fk_again" onDelete="SET NULL"/>
    <addUniqueConstraint tableName="book" columnNames="name, pages" constraintName="ux_name"/>
    <dropUniqueConstraint tableName="book" constraintName="ux_isbn"/>
    <createIndex tableName="book" indexName="ix_price"><column name="price" descending="true"/><column name="pages"/></createIndex>
    <createIndex tableName="book" indexName="ix_gone" unique="true"><column name="isbn"/></createIndex>
    <dropIndex tableName="book" indexName="ix_gone"/>
    <setTableRemarks tableName="book" remarks="One copy"/>
    <setColumnRemarks tableName="book" columnName="isbn" columnDataType="char(13)" remarks="Thirteen digits"/>
    <createView viewName="names">SELECT id, name FROM book</createView>
    <insert tableName="shelf"><column name="hall" valueNumeric="3"/></insert>
    <sqlFile path="pieces/raw.txt" relativeToChangelogFile="true"/>
    <sql dbms="!oracle">CREATE TABLE raw_one (id INT); -- a comment; with a semicolon
      CREATE TABLE raw_two (id INT)</sql>
    <sql dbms="oracle">CREATE TABLE never (id INT)</sql>
  </changeSet>
  <changeSet id="quoted" author="a" objectQuotingStrategy="QUOTE_ALL_OBJECTS">
    <createTable tableName="LOUD"><column name="ID" type="int"/><column name="soft" type="int"/></createTable>
    <modifySql><replace replace="soft" with="softer"/></modifySql>
  </changeSet>
  <include file="conditions.yaml"/>
  <includeAll path="parts" relativeToChangelogFile="true"/>
  <include file="absent.xml" context="test" errorIfMissing="false"/>
</databaseChangeLog>
