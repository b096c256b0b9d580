"""Schemas in which the caller is user 1 of tenant 1, and the id 2 is always another's."""

from dataclasses import dataclass
from pathlib import Path

_IDS = {
    "postgresql": "BIGSERIAL PRIMARY KEY",
    "mysql": "BIGINT AUTO_INCREMENT PRIMARY KEY",
    "sqlite": "INTEGER PRIMARY KEY",
}


@dataclass(frozen=True)
class Case:
    file: str
    recipe: str
    theirs: dict
    """By table, SQL for the rows that are another's, or that refer to such a row."""
    bodies: dict
    """By route, a request that the caller may send."""
    more: str = ""
    flags: tuple = ("--all",)

    def sql(self, engine):
        text = Path(__file__).with_name(self.file).read_text("utf-8") + self.more
        return text.replace("{id}", _IDS["mysql" if engine == "mariadb" else engine])


_EVERY_OPERATION = """[options]
operations = ["list", "get", "create", "update", "patch", "delete", "create_many", "delete_many"]
"""

ACCESS = Case(
    "access.postgresql.sql",
    _EVERY_OPERATION + '[table.note]\nowner = "account_id"\n[table.sign_in]\nkey = ["id"]',
    theirs={
        "customer": "tenant_id <> 1",
        "contract": "tenant_id <> 1 OR customer_id = 2",
        "payment": "contract_id = 2",
        '"order"': "tenant_id <> 1",
        "note": "account_id <> 1",
    },
    bodies={
        "customers": {"name": "ours"},
        "contracts": {"customerId": 1},
        "payments": {"contractId": 1, "amount": 10},
        "orders": {"note": "ours"},
        "accounts": {"email": "{}@example.org", "passWord": "HUSH-sent", "pin": "HUSH-pin"},
        "roles": {"name": "staff"},
        "notes": {"text": "ours"},
    },
    more="""
INSERT INTO "order" (tenant_id, note) VALUES (1, 'ours'), (2, 'theirs');
INSERT INTO account (email, pass_word, session_id, reset_code, security_answer, pin, app_key,
  card_number, ssn) SELECT n || '@example.org', 'HUSH', 'HUSH', 'HUSH', 'HUSH', 'HUSH', 'HUSH',
  'HUSH', 'HUSH' FROM generate_series(1, 2) n;
INSERT INTO role (name) VALUES ('staff'), ('admin');
INSERT INTO account_role VALUES (1, 1);
INSERT INTO note (account_id, text) VALUES (1, 'ours'), (2, 'theirs');
UPDATE payment SET amount = 7654321 WHERE id = 2;
""",
)

_CLINIC_TABLES = "ward,bed,patient,visit,visit_item,topic,topic_ward,drawer,diary,remark,census"
CLINIC = Case(
    "clinic.sql",
    _EVERY_OPERATION
    + """[table.diary]
owner = "writer"
[table.census]
key = ["id"]
[table.names_of_visits]
key = ["id"]
""",
    theirs={
        "ward": "site_id = 2 OR parent_id = 2",
        "bed": "ward_id = 2",
        "patient": "tenant_id <> '1' OR bed_id = 2",
        "visit": "patient_id = 2",
        "visit_item": "visit_id = 2 OR bed_id = 2",
        "topic": "site_id = 2",
        "topic_ward": "ward_id = 2",
        "office": "tenant_id <> '1'",
        "drawer": "tenant_id <> '1'",
        "diary": "tenant_id <> '1' OR writer <> '1'",
        "remark": "diary_id IN (2, 3)",
    },
    bodies={
        "wards": {"name": "ours", "siteId": 1, "parentId": None},
        "beds": {"name": "ours", "wardId": 1},
        "patients": {"name": "ours", "bedId": 1, "ssn": "HUSH-{}"},
        "visits": {"name": "ours", "patientId": 1, "items": [{"name": "ours", "bedId": 1}]},
        "topics": {"name": "first", "siteId": 1, "wardIds": [1]},
        "drawers": {"id": "{}", "name": "ours"},
        "countries": {"name": "first"},
        "diaries": {"name": "ours"},
        "remarks": {"name": "ours", "diaryId": 1},
    },
    flags=(
        "--tables",
        f"{_CLINIC_TABLES},country,names_of_visits",
        "--accept",
        "scope:names_of_visits",
        "--decline",
        "scope:topic",
    ),
)
