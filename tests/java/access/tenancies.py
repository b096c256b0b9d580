"""Projects that take the tenant from the token's claim, each by another mechanism."""

import re

from tests.java.project import configure

_TENANTS = """import org.springframework.security.core.Authentication;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.security.oauth2.jwt.Jwt;

public class Tenants {
    public static String id() {
        Authentication caller = SecurityContextHolder.getContext().getAuthentication();
        return caller == null ? null : ((Jwt) caller.getPrincipal()).getClaimAsString("tenant_id");
    }
}
"""
_PLUGIN = """import com.baomidou.mybatisplus.extension.plugins.MybatisPlusInterceptor;
import com.baomidou.mybatisplus.extension.plugins.handler.TenantLineHandler;
import com.baomidou.mybatisplus.extension.plugins.inner.TenantLineInnerInterceptor;
import java.util.List;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.NullValue;
import net.sf.jsqlparser.expression.StringValue;

@org.springframework.context.annotation.Configuration
public class Tenancy {
    @org.springframework.context.annotation.Bean
    MybatisPlusInterceptor plugins() {
        MybatisPlusInterceptor plugins = new MybatisPlusInterceptor();
        plugins.addInnerInterceptor(new TenantLineInnerInterceptor(new TenantLineHandler() {
            public Expression getTenantId() {
                return Tenants.id() == null ? new NullValue() : new StringValue(Tenants.id());
            }

            public boolean ignoreTable(String name) {
                return !List.of("customer", "contract", "order", "site", "patient", "drawer",
                        "diary", "census").contains(name);
            }
        }));
        return plugins;
    }
}
"""
_RESOLVER = """import java.util.Map;
import org.hibernate.context.spi.CurrentTenantIdentifierResolver;
import org.springframework.boot.autoconfigure.orm.jpa.HibernatePropertiesCustomizer;

@org.springframework.stereotype.Component
public class Tenancy
        implements CurrentTenantIdentifierResolver<{type}>, HibernatePropertiesCustomizer {
    public {type} resolveCurrentTenantIdentifier() {
        return {type}.valueOf(Tenants.id() == null ? "0" : Tenants.id());
    }

    public boolean validateExistingCurrentSessions() {
        return false;
    }

    public void customize(Map<String, Object> properties) {
        properties.put("hibernate.tenant_identifier_resolver", this);
    }
}
"""
_WITH_TENANT_ID = """@jakarta.persistence.MappedSuperclass
public class OfTenant {
    @TenantId
    private {type} tenantId;
}
"""
_WITH_FILTER = """import org.hibernate.annotations.Filter;
import org.hibernate.annotations.FilterDef;
import org.hibernate.annotations.ParamDef;

@jakarta.persistence.MappedSuperclass
@FilterDef(name = "byTenant", parameters = @ParamDef(name = "id", type = String.class))
@Filter(name = "byTenant", condition = "tenant_id = :id")
public class OfTenant {
    public static void enable(org.hibernate.Session session) {
        session.enableFilter("byTenant").setParameter("id", Tenants.id());
    }
}
"""


def claim(shop, type):
    """Returns the flags that its first `generate` needs, as the others do."""
    return "--accept", "tenant"


def expression(shop, type):
    _add(shop, "Tenants", _TENANTS)
    options = 'tenant_column = "tenant_id"\ncurrent_tenant = "com.acme.Tenants.id()"'
    configure(shop.root, f"[options]\n{options}")
    return ()


def plugin(shop, type):
    starter = r"(mybatis-plus-[\w-]+</artifactId>\s*<version>)[\d.]+"
    shop.write("pom.xml", re.sub(starter, r"\g<1>3.5.16", shop.read("pom.xml")))
    shop.add_dependency("com.baomidou:mybatis-plus-jsqlparser:3.5.16")
    _add(shop, "Tenants", _TENANTS)
    _add(shop, "Tenancy", _PLUGIN)
    return ()


def tenant_id(shop, type):
    _add(shop, "Tenants", _TENANTS)
    _add(shop, "Tenancy", _RESOLVER.replace("{type}", type))
    marked = _WITH_TENANT_ID.replace("{type}", type)
    _add(shop, "OfTenant", f"import org.hibernate.annotations.TenantId;\n\n{marked}")
    return ()


def hibernate_filter(shop, type):
    _add(shop, "Tenants", _TENANTS)
    _add(shop, "OfTenant", _WITH_FILTER)
    return ()


def _add(shop, name, code):
    shop.write(f"src/main/java/com/acme/{name}.java", f"package com.acme;\n\n{code}")
