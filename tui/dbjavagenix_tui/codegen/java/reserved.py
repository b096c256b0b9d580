"""Class names that a table cannot have, because the generated code means something else by them.

The list is the same for every flavor and option, so that changing those renames nothing.
"""

_JAVA = """
    Array ArrayList Arrays Base64 BigDecimal BigInteger Boolean Byte ChronoUnit Class Collection
    Collections Collectors Date Deprecated Double Enum Exception Float Function HashSet
    IllegalArgumentException IllegalStateException Instant Integer LinkedHashSet List LocalDate
    LocalDateTime LocalTime Long Map Math Object Objects OffsetDateTime OffsetTime Optional Override
    RuntimeException Serializable Set Short String StringBuilder SuppressWarnings Throwable URI
    UUID Void
"""
_SPRING = """
    BasicErrorController Component DateTimeFormat DeleteMapping ExtendedServletRequestDataBinder
    GetMapping HttpStatus InitBinder JdbcTemplate JpaRepository JpaSpecificationExecutor
    PathVariable PostMapping PutMapping Repository RequestBody RequestMapping ResponseEntity
    ResponseStatus RestController Service ServletUriComponentsBuilder Specification
    Transactional Validated
    NativeWebRequest PasswordEncoder Propagation WebDataBinder
"""
_VALIDATION_AND_JSON = """
    ApiResponse DecimalMax DecimalMin Digits JsonCreator JsonFormat JsonInclude JsonValue
    Max Min NotBlank NotNull Null ParameterObject PositiveOrZero Schema Size Valid
"""
_LOMBOK_AND_MAPSTRUCT = """
    AccessLevel AllArgsConstructor BeanMapping EqualsAndHashCode Getter Mapping MappingTarget
    NoArgsConstructor NullValuePropertyMappingStrategy ReportingPolicy RequiredArgsConstructor
    Setter
"""
_MYBATIS = """
    BaseMapper FieldFill FieldStrategy IdType Insert LambdaQueryWrapper LambdaUpdateWrapper Mapper
    Options
    Param ResultMap SFunction Select TableField TableId TableLogic TableName Wrappers
"""
_JPA = """
    AttributeConverter Column ColumnTransformer Convert DynamicInsert DynamicUpdate Entity
    EntityManager FetchType GeneratedValue GenerationType Id IdClass Immutable JdbcType
    JavaType JdbcTypeCode JoinColumn JoinColumns ManyToOne Predicate SqlTypes Table Version
    AuditingEntityListener CreatedBy CreatedDate EntityListeners LastModifiedBy LastModifiedDate
    OptimisticLockingFailureException TenantId
    CascadeType EntityGraph FlushModeType JoinTable LockModeType ManyToMany OneToMany OrderBy
    Pageable PrePersist Transient
"""
# MyBatis has aliases of these names, and will not start with a second class for one of them.
_ALIASES = """
    Cglib Char Character Decimal Fifo HashMap Int Iterator Javassist Jdbc Jndi Log4j Log4j2 Lru
    Managed Perpetual Pooled Raw ResultSet Slf4j Soft Unpooled Weak Xml
"""

SUPPORT_CLASSES = (
    "BatchValidator",
    "BinaryKeys",
    "BinaryUuids",
    "BinaryUuidsTypeHandler",
    "ConflictException",
    "CrudApi",
    "CrudApiTest",
    "CrudExceptionHandler",
    "CrudSample",
    "CurrentCaller",
    "DaoScanConfiguration",
    "EmbeddedJson",
    "EntityQuery",
    "FailedFields",
    "ForbiddenException",
    "InvalidValueException",
    "JsonMergePatch",
    "JsonNames",
    "JsonNamesConfiguration",
    "LabeledEnum",
    "LabeledEnumConfiguration",
    "Lossless",
    "NestedRows",
    "OnCreate",
    "OnUpdate",
    "OneOfNumbers",
    "PageQuery",
    "PageResult",
    "PatchDocumentation",
    "PlainInsert",
    "Principals",
    "QueryFilters",
    "QuotedNamesStrategy",
    "References",
    "RowKeys",
    "RowNotFoundException",
    "RowReference",
    "RowTrees",
    "SnowflakeIds",
    "SortOrder",
    "SpecificationBuilder",
    "SqlText",
    "SqlTextJdbcType",
    "SqlTextTypeHandler",
    "SqlTextUserType",
    "StaleVersionException",
    "StrictBody",
    "TimeTypes",
    "UuidTypeHandler",
    "WrapperFilters",
)

_NAMES = (_JAVA, _SPRING, _VALIDATION_AND_JSON, _LOMBOK_AND_MAPSTRUCT, _MYBATIS, _JPA, _ALIASES)
RESERVED = frozenset(name.lower() for name in (*" ".join(_NAMES).split(), *SUPPORT_CLASSES))

# Only controllers use these, and they never name an entity, so `tags` can still be `Tag`.
# An entity `Ds` can stand beside the annotation `DS`.
CONTROLLER_ONLY = frozenset({"operation", "tag", "ds"})
