package com.acme.support;

import java.sql.CallableStatement;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import org.hibernate.type.descriptor.ValueBinder;
import org.hibernate.type.descriptor.ValueExtractor;
import org.hibernate.type.descriptor.WrapperOptions;
import org.hibernate.type.descriptor.java.JavaType;
import org.hibernate.type.descriptor.jdbc.VarcharJdbcType;

/**
 * Lets Hibernate write and read a value through SqlText.
 */
public class SqlTextJdbcType extends VarcharJdbcType {

    private static final long serialVersionUID = 1L;

    @Override
    public <X> ValueBinder<X> getBinder(JavaType<X> javaType) {
        return new ValueBinder<>() {

            @Override
            public void bind(PreparedStatement statement, X value, int index, WrapperOptions options)
                    throws SQLException {
                SqlText.write(statement, index, value);
            }

            @Override
            public void bind(CallableStatement statement, X value, String name, WrapperOptions options)
                    throws SQLException {
                throw new SQLFeatureNotSupportedException("A named parameter of a procedure");
            }
        };
    }

    @Override
    public <X> ValueExtractor<X> getExtractor(JavaType<X> javaType) {
        return new ValueExtractor<>() {

            @Override
            public X extract(ResultSet row, int column, WrapperOptions options) throws SQLException {
                return SqlText.read(row, column, javaType.getJavaTypeClass());
            }

            @Override
            public X extract(CallableStatement statement, int index, WrapperOptions options) throws SQLException {
                throw new SQLFeatureNotSupportedException("An OUT parameter of a procedure");
            }

            @Override
            public X extract(CallableStatement statement, String name, WrapperOptions options) throws SQLException {
                throw new SQLFeatureNotSupportedException("An OUT parameter of a procedure");
            }
        };
    }
}
