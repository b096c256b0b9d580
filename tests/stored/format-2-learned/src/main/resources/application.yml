spring:
  application:
    name: "shop"
  datasource:
    url: "jdbc:sqlite:shop.db?foreign_keys=true"
