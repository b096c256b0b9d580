spring:
  datasource:
    url: "jdbc:sqlite:depot.db?foreign_keys=true"
