"""Why tests do not run on Windows, and which. A name is a folder, a file or a test."""

# A test that asks for one of these is skipped as it does.
NO_SERVER = "the tests start their database servers with a POSIX shell"
NO_GIT = "the Wine set-up has no git for Windows"
NO_MCP = "the MCP package does not load in Wine 8"
NO_LINKS = "Wine 8 makes no symbolic links"
NO_PERMISSIONS = "Windows has no permission bits"

ON_WINDOWS = {
    NO_SERVER: [
        "replay/test_against_servers.py",
        "replay/test_checks.py",
        "cli/test_datasources.py",
        *(f"schema/test_{name}.py" for name in ("connecting", "mysql", "pooling", "postgresql")),
        "schema/test_privileges.py",
    ],
    "they fork, or send POSIX signals": [
        "changes/test_faults.py",
        "workflow/test_parallel.py",
        "cli/test_streams.py::test_ctrl_c_is_not_taken_for_drift",
        "cli/test_journals.py::test_commands_that_only_read_leave_a_killed_write_as_it_is",
        "cli/test_journals.py::test_a_killed_write_is_recovered_after_a_move_and_not_in_a_copy",
        "cli/test_journals.py::test_recovery_removes_no_folder_through_a_link",
    ],
    "they read /proc or write to /dev/full": [
        "test_api.py::test_no_connection_stays_open",
        "cli/test_streams.py::test_a_full_disk_under_the_output_is_named",
    ],
    "a shell script plays the build tool or Docker; test_programs.py has a batch file": [
        "workflow/test_formatting.py",
        "workflow/test_building.py::test_the_wrapper_runs_only_on_request",
        "workflow/test_building.py::test_output_streams_and_cancelling_ends_what_the_wrapper_started",
        "ui/test_write.py::test_the_build_runs_only_on_b_and_lists_errors_by_file_and_line",
        "ui/test_write.py::test_a_build_streams_its_output_and_is_stopped",
        "project/test_compose.py::test_a_port_that_docker_chooses_is_asked_for_and_never_guessed",
    ],
    "they need a file or folder that Windows cannot have": [
        "test_windows.py::test_such_a_package_that_is_there_already_is_only_warned_of",
    ],
    "they need a JDK and Maven, and run in make test-java": ["java"],
}

IN_WINE = {
    NO_GIT: [
        "changes/test_resolve.py",
        "changes/test_store.py::test_git_merges_two_peoples_runs_and_ignores_the_local_folder",
        "test_tutorial.py",
    ],
    NO_MCP: ["mcp", "test_released_names.py"],
    "Wine 8's cmd runs what follows && even after a failure": [
        "windows/test_programs.py::test_a_second_command_runs_only_if_the_first_succeeds[1-ran1]",
    ],
    "they work on text alone, which is the same on every system, and Wine is slow": [
        "codegen",
        "test_docs.py",
        *(f"changes/test_{name}.py" for name in ("arguments", "merge", "merge_properties")),
        *(f"changes/test_{name}.py" for name in ("merge_sql", "uses")),
        *(f"schema/test_{name}.py" for name in ("catalogs", "checks", "relations", "triggers")),
        "workflow/test_libraries_in_builds.py",
    ],
    "they repeat what shorter tests cover, many times over, and Wine is slow": [
        "ui/test_random.py",
    ],
}
