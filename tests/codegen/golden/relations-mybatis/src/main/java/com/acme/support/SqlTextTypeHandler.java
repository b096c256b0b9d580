package com.acme.support;

import java.sql.CallableStatement;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import org.apache.ibatis.type.JdbcType;
import org.apache.ibatis.type.TypeHandler;

/**
 * Lets MyBatis write and read a value through SqlText.
 */
public class SqlTextTypeHandler<T> implements TypeHandler<T> {

    private final Class<T> type;

    public SqlTextTypeHandler(Class<T> type) {
        this.type = type;
    }

    @Override
    public void setParameter(PreparedStatement statement, int index, T value, JdbcType jdbcType) throws SQLException {
        SqlText.write(statement, index, value);
    }

    @Override
    public T getResult(ResultSet row, String column) throws SQLException {
        return getResult(row, row.findColumn(column));
    }

    @Override
    public T getResult(ResultSet row, int column) throws SQLException {
        return SqlText.read(row, column, type);
    }

    @Override
    public T getResult(CallableStatement statement, int index) throws SQLException {
        throw new SQLFeatureNotSupportedException("An OUT parameter of a procedure");
    }
}
