spring:
  application:
    name: "shop"
  datasource:
    url: "jdbc:sqlite:demo.db?foreign_keys=true"
