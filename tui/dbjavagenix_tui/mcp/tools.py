"""The tools, in the order in which they are listed. Descriptions cost tokens in every prompt."""

from dbjavagenix_tui.codegen.artifacts import Layer
from dbjavagenix_tui.mcp.handlers import logins, previews, projects, tables, writes
from dbjavagenix_tui.mcp.tool import Tool

_NEEDS_CONTEXT = "Needs codegen_build_context."
_RENDER = "preview show see code source class java"

TOOLS = (
    Tool(
        "db_connect_test",
        logins.connect,
        "Connect and get a connection_id. No arguments: the project's datasource. Or give one of: "
        "a Spring profile, a url (JDBC, SQLite path), database_type with host, sql (migration "
        "folders, dumps).",
        "connection open login log sign server mysql mariadb postgres postgresql sqlite file "
        "flyway dump offline",
        core=True,
    ),
    Tool(
        "db_query_databases",
        tables.databases,
        "List the server's databases.",
        "show catalog available",
    ),
    Tool(
        "db_query_tables",
        tables.tables,
        "List tables and views.",
        "show all name browse overview schema view",
        core=True,
    ),
    Tool(
        "db_query_table_exists",
        tables.table_exists,
        "Whether a table or view exists.",
        "check there present called named",
    ),
    Tool(
        "db_query_execute",
        tables.execute,
        "Run one read-only SQL query (SELECT, WITH). Secrets are null. Limits: 30 s, 10000 rows.",
        "statement data record count many sample fetch value",
    ),
    Tool(
        "db_table_describe",
        tables.describe,
        "A table's columns, Java types, keys and indexes.",
        "structure definition look inspect detail comment schema ddl",
        core=True,
    ),
    Tool(
        "db_table_columns",
        tables.columns,
        "A table's columns: SQL type, nullable, default, comment.",
        "list field attribute null",
    ),
    Tool(
        "db_table_primary_keys",
        tables.primary_keys,
        "A table's primary key columns, in order.",
        "pk id identify identifier row composite",
    ),
    Tool(
        "db_table_foreign_keys",
        tables.foreign_keys,
        "A table's foreign keys and their targets.",
        "fk reference refer relation relationship parent join constraint point link",
    ),
    Tool(
        "db_table_indexes",
        tables.indexes,
        "A table's indexes and which are unique.",
        "unique indices constraint performance",
    ),
    Tool(
        "db_codegen_analyze",
        previews.analyze,
        "How a table maps to Java: class, route, field types, related tables.",
        "java type map property name relationship child",
    ),
    Tool(
        "db_codegen_generate",
        writes.generate,
        "Generate Spring Boot CRUD code for tables, keeping hand edits. Returns a plan; repeat the "
        "call with confirm to write it. Options default to the project's.",
        "write save create regenerate update sync migration scaffold apply crud code file disk "
        "make produce build backend merge conflict resolve prune",
        writes=True,
    ),
    Tool(
        "codegen_build_context",
        previews.build_context,
        "Make a table's context, to preview code with codegen_render_*. Its className and package "
        "may be edited. Options default to the project's.",
        "prepare start render rename class name package change",
        core=True,
    ),
    Tool(
        "codegen_render_entity",
        previews.renderer(Layer.ENTITY),
        f"Preview the entity, its key class and enums. {_NEEDS_CONTEXT}",
        f"{_RENDER} model domain pojo bean jpa enum",
    ),
    Tool(
        "codegen_render_dao",
        previews.renderer(Layer.DAO),
        f"Preview the DAO or repository. {_NEEDS_CONTEXT}",
        f"{_RENDER} repository interface persistence data access jpa",
    ),
    Tool(
        "codegen_render_service",
        previews.renderer(Layer.SERVICE),
        f"Preview the service and its implementation. {_NEEDS_CONTEXT}",
        f"{_RENDER} business logic impl transaction",
    ),
    Tool(
        "codegen_render_controller",
        previews.renderer(Layer.CONTROLLER),
        f"Preview the REST controller. {_NEEDS_CONTEXT}",
        f"{_RENDER} rest api endpoint route url http web",
    ),
    Tool(
        "codegen_render_mapper",
        previews.renderer(Layer.MAPPER),
        f"Preview the MyBatis XML and the DTO converter. {_NEEDS_CONTEXT}",
        f"{_RENDER} mybatis xml mapstruct converter",
    ),
    Tool(
        "codegen_render_dto",
        previews.renderer(Layer.DTO),
        f"Preview the request, response and filter DTOs. {_NEEDS_CONTEXT}",
        f"{_RENDER} request response vo payload body transfer object",
    ),
    Tool(
        "springboot_validate_project",
        projects.validate_project,
        "Check that the project can take generated code. Changes nothing.",
        "spring boot ready doctor verify health problem setup",
        core=True,
    ),
    Tool(
        "springboot_analyze_dependencies",
        projects.analyze_dependencies,
        "Present, missing and incompatible libraries, with the build file's diff.",
        "spring boot pom maven gradle library jar starter driver version missing compatible add",
    ),
    Tool(
        "springboot_read_config",
        projects.read_config,
        "The project's effective Spring settings for a profile; only harmless keys have values.",
        "boot configuration application yml yaml properties datasource port",
    ),
    Tool(
        "db_disconnect",
        logins.disconnect,
        "Forget a connection and stop its queries.",
        "close logout end release cancel",
    ),
    Tool(
        "db_render_er_diagram",
        tables.diagram,
        "A Mermaid ER diagram of tables (names or globs; default all).",
        "draw picture graph chart visualize erd relate relationship",
    ),
    Tool(
        "codegen_undo",
        writes.undo,
        "Take back the last write, unless its files were edited since.",
        "revert roll rollback restore discard remove mistake change generated",
        writes=True,
    ),
)
