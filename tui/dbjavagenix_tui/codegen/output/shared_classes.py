"""Which of the shared classes the tables need."""

from collections.abc import Callable, Iterator

from dbjavagenix_tui.codegen.engines import DIALECTS
from dbjavagenix_tui.codegen.flavors.jpa import has_times
from dbjavagenix_tui.codegen.flavors.registry import FLAVORS
from dbjavagenix_tui.codegen.model import Context, Entity
from dbjavagenix_tui.codegen.recipe.model import Flavor, Layer

_BEANS = frozenset(
    (
        "CrudExceptionHandler",
        "DaoScanConfiguration",
        "LabeledEnumConfiguration",
        "QuotedNamesStrategy",
        "UuidTypeHandler",
    )
)


def needed_support(context: Context) -> Iterator[tuple[str, bool]]:
    """Each class's usual name, and whether it is a bean."""

    def used(layer: Layer, test: Callable[[Entity], object] = bool) -> bool:
        return any(layer in entity.layers and test(entity) for entity in context.entities)

    mybatis = FLAVORS[context.options.flavor].mybatis
    service = used(Layer.SERVICE)
    errors = used(Layer.CONTROLLER) and context.options.error_handler
    # Plain MyBatis names its type handlers in the XML; the others do in the entity.
    binding = Layer.DAO if context.options.flavor is Flavor.MYBATIS else Layer.ENTITY
    text = used(binding, lambda entity: any(each.as_text for each in entity.properties))
    enums = used(Layer.ENTITY, lambda entity: entity.enums)
    needed = {
        "BinaryKeys": used(Layer.CONTROLLER, lambda e: any(part.binary for part in e.path)),
        "Conditions": service and not mybatis,
        "CrudApi": errors,
        "CrudExceptionHandler": errors,
        "DaoScanConfiguration": bool(context.placement.mapper_scan),
        "InvalidValueException": service,
        "LabeledEnum": enums or (text and DIALECTS[context.platform.engine].enums),
        "LabeledEnumConfiguration": used(Layer.CONTROLLER, lambda entity: entity.enums),
        "OnCreate": used(Layer.DTO, lambda entity: entity.checks_on_create),
        "PageQuery": service,
        "PageResult": service,
        "PlainInsert": not mybatis
        and used(Layer.SERVICE, lambda e: e.insertion and e.insertion.own_statement),
        "Paging": service and not mybatis,
        "QuotedNamesStrategy": bool(context.placement.naming_strategy),
        "RowNotFoundException": service,
        "SortOrder": service or used(Layer.DAO, lambda entity: entity.flavor is Flavor.MYBATIS),
        "SqlText": text,
        "SqlTextJdbcType": text and not mybatis and context.platform.boot >= (3, 0),
        "SqlTextUserType": text and not mybatis and context.platform.boot < (3, 0),
        "SqlTextTypeHandler": text and mybatis,
        "StaleVersionException": used(Layer.SERVICE, lambda entity: entity.version),
        "TimeTypes": not mybatis
        and context.platform.boot >= (3, 0)
        and used(Layer.ENTITY, has_times),
        "UuidTypeHandler": mybatis
        and used(Layer.ENTITY, lambda entity: any(each.as_text for each in entity.library_id)),
    }
    return ((name, name in _BEANS) for name, wanted in needed.items() if wanted)
