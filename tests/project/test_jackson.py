"""The settings of the mapper that serves requests, and of no other mapper."""

import pytest

from dbjavagenix_tui.project.frameworks import JsonSettings
from tests.project.samples import RESOURCES, WEB, boot_parent, dependencies, java, pom, project_with

YML = f"{RESOURCES}/application.yml"
CONFIG = "src/main/java/com/acme/Config.java"
KEBAB = {YML: "spring.jackson.property-naming-strategy: KEBAB_CASE"}
SNAKE = "PropertyNamingStrategies.SNAKE_CASE"
SNAKE_MAPPER = f"new ObjectMapper().setPropertyNamingStrategy({SNAKE})"
CONVERTER = f"new MappingJackson2HttpMessageConverter({SNAKE_MAPPER})"


def json_of(root, members, files=None, head="@Configuration class Config"):
    source = f"import com.fasterxml.jackson.databind.*; {head} {{ {members} }}"
    return project_with(root, java("com.acme.Config", source) | (files or {})).json


def customizer(statements):
    return f"@Bean Jackson2ObjectMapperBuilderCustomizer a() {{ return b -> {{ {statements} }}; }}"


@pytest.mark.parametrize(
    ("written", "naming"),
    [
        ("SNAKE_CASE", "SNAKE_CASE"),
        ("LOWER_CAMEL_CASE", ""),
        ("com.fasterxml.jackson.databind.PropertyNamingStrategies$KebabCaseStrategy", "KEBAB_CASE"),
        ("tools.jackson.databind.PropertyNamingStrategies.LowerDotCaseStrategy", "LOWER_DOT_CASE"),
        ("com.acme.Shouting", "Shouting"),
    ],
)
def test_settings_come_from_the_configuration(tmp_path, written, naming):
    values = f"propertyNamingStrategy: {written}, date-format: dd.MM.yyyy, time_zone: GMT+8"
    found = project_with(tmp_path, {YML: f"spring.jackson: {{{values}}}"}).json
    assert found == JsonSettings(naming, "dd.MM.yyyy", "GMT+8", source=YML)


@pytest.mark.parametrize(
    ("members", "naming"),
    [
        (customizer(f"b.propertyNamingStrategy({SNAKE});"), "SNAKE_CASE"),
        (customizer("b.propertyNamingStrategy(new A.LowerCaseStrategy());"), "LOWER_CASE"),
        (customizer("b.propertyNamingStrategy(new Shouting());"), "Shouting"),
        (customizer(f"// b.propertyNamingStrategy({SNAKE});\n"), "KEBAB_CASE"),
        (
            f"@Bean ObjectMapper a() {{ return b(); }} X b() {{ return {SNAKE_MAPPER}; }}",
            "SNAKE_CASE",
        ),
        ("@Bean ObjectMapper a() { return new ObjectMapper(); }", ""),
        ("@Bean ObjectMapper a(Jackson2ObjectMapperBuilder b) { return b.build(); }", "KEBAB_CASE"),
        (
            f"""@Bean ObjectMapper cache() {{ return {SNAKE_MAPPER}; }}
            @Bean @Primary ObjectMapper web(Jackson2ObjectMapperBuilder b) {{ return b.build(); }}
            """,
            "KEBAB_CASE",
        ),
        (f"@Bean RedisTemplate<?, ?> a() {{ return with({SNAKE_MAPPER}); }}", "KEBAB_CASE"),
        (f"static final ObjectMapper PARTNER = {SNAKE_MAPPER};", "KEBAB_CASE"),
        (f"void extendMessageConverters(List<?> all) {{ all.add(0, {CONVERTER}); }}", "SNAKE_CASE"),
        (f"void extendMessageConverters(List<?> all) {{ all.add({CONVERTER}); }}", "KEBAB_CASE"),
    ],
)
def test_only_code_that_reaches_the_applications_mapper_wins(tmp_path, members, naming):
    assert json_of(tmp_path, members, KEBAB).naming == naming


def test_a_customizer_may_be_a_component(tmp_path):
    head = "@Component class Config implements JsonMapperBuilderCustomizer"
    members = f"public void customize(Builder b) {{ b.propertyNamingStrategy({SNAKE}); }}"
    assert json_of(tmp_path, members, head=head) == JsonSettings("SNAKE_CASE", source=CONFIG)


def test_enable_web_mvc_leaves_boots_mapper_unused(tmp_path):
    members = 'void configureMessageConverters(List<?> all) { fastjson.setDateFormat("yyyy"); }'
    assert json_of(tmp_path, members, KEBAB, "@EnableWebMvc class Config") == JsonSettings()


def test_boot_4_keeps_its_mapper_beside_an_object_mapper_bean(tmp_path):
    files = KEBAB | {"pom.xml": pom("shop", boot_parent("4.0.3"), dependencies(WEB))}
    members = f"@Bean ObjectMapper old() {{ return {SNAKE_MAPPER}; }}"
    assert json_of(tmp_path, members, files).naming == "KEBAB_CASE"


def test_patterns_are_followed_through_variables_constants_and_modules(tmp_path):
    files = {
        YML: "shop.clock: HH.mm",
        **java("com.acme.Formats", 'interface Formats { String DAY = "dd.MM.yyyy"; }'),
        **java(
            "com.acme.Times",
            """
            class Times extends SimpleModule {
                static final DateTimeFormatter DAY = DateTimeFormatter.ofPattern(Formats.DAY);
                Times() { addDeserializer(LocalDate.class, new LocalDateDeserializer(DAY)); }
            }
            """,
        ),
    }
    members = '@Value("${shop.clock}") String clock;' + customizer("""
        String pattern = Formats.DAY + " HH:mm";
        DateTimeFormatter both = DateTimeFormatter.ofPattern(pattern, Locale.ROOT);
        b.simpleDateFormat(pattern).timeZone(TimeZone.getTimeZone("UTC"));
        b.deserializers(new LocalDateTimeDeserializer(both));
        b.serializers(new LocalDateTimeSerializer(DateTimeFormatter.ofPattern("yyyy")));
        b.serializers(new LocalTimeSerializer(DateTimeFormatter.ofPattern(clock)));
        b.serializers(new YearSerializer(DateTimeFormatter.ofPattern(Library.YEAR)));
        b.serializers(new OffsetTimeSerializer(DateTimeFormatter.ISO_OFFSET_TIME));
        b.deserializerByType(Instant.class, new FromMillis());
        b.modules(new Times());
    """)
    assert json_of(tmp_path, members, files) == JsonSettings(
        "",
        "dd.MM.yyyy HH:mm",
        "UTC",
        {"LocalDateTime": "dd.MM.yyyy HH:mm", "LocalTime": "HH.mm", "LocalDate": "dd.MM.yyyy"},
        CONFIG,
        ("Year", "Instant"),
    )
