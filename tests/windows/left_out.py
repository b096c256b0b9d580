"""Why tests do not run on Windows, and which. A name is a folder, a file or a test."""

# A test that asks for one of these is skipped as it does.
NO_SERVER = "the tests start their database servers with a POSIX shell"
NO_GIT = "the Wine set-up has no git for Windows"
NO_MCP = "the MCP package does not load in Wine 8"
NO_LINKS = "Wine 8 makes no symbolic links"
NO_PERMISSIONS = "Windows has no permission bits"


def _files(folder, names):
    return [f"{folder}/test_{name}.py" for name in names.split()]


ON_WINDOWS = {
    NO_SERVER: [
        "replay/test_against_servers.py",
        "replay/test_checks.py",
        "cli/test_datasources.py",
        *_files("schema", "connecting mysql pooling postgresql privileges"),
    ],
    NO_PERMISSIONS: [
        "workflow/test_connecting.py::"
        "test_saved_connections_are_private_and_keep_their_place_when_renamed",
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
    "Windows lets no one delete the working folder": [
        "cli/test_limits.py::test_a_deleted_working_folder_is_named",
        "cli/test_limits.py::test_full_paths_need_no_working_folder",
    ],
    "a variable holds at most 32,767 characters on Windows": [
        "project/test_outside_settings.py::test_bad_inline_json_is_named_and_not_shown[deep]",
    ],
    "the stored settings lie where Linux keeps them": [
        "stored/test_formats.py::test_saved_connections_of_format_1",
    ],
    "they need a JDK and Maven, and run in make test-java": ["java"],
}

IN_WINE = {
    NO_GIT: [
        "changes/test_resolve.py",
        "changes/test_teams.py",
        "cli/test_git.py",
        "stored/test_branches.py",
        "test_api.py::test_resolve_writes_what_the_command_does",
        "ui/test_merges.py",
        "cli/test_journals.py::test_a_committed_record_of_a_write_is_not_undone_in_a_clone",
        "cli/test_journals.py::test_the_last_write_of_an_earlier_release_can_be_undone",
        "changes/test_store.py::test_git_merges_two_peoples_runs_and_ignores_the_local_folder",
        "test_tutorial.py",
    ],
    NO_MCP: ["mcp"],
    "Wine 8's cmd runs what follows && even after a failure": [
        "windows/test_programs.py::test_a_second_command_runs_only_if_the_first_succeeds[1-ran1]",
    ],
    "they are about text and not about the system, and Wine is too slow to run everything": [
        "codegen",
        "test_docs.py",
        *_files("changes", "arguments hand_faults merge merge_properties merge_sql renames uses"),
        *_files("cli", "related_tables relations style suggestions"),
        *_files("project", "base_class frameworks jackson repair_gradle repair_maven"),
        *_files("schema", "catalogs checks query relations triggers"),
        *_files("ui", "relations renames style suggestions"),
        *_files("workflow", "libraries_in_builds rendering validation"),
    ],
    "they repeat at length what shorter tests cover, and Wine is too slow to run everything": [
        *_files("changes", "plan_properties"),
        *_files("ui", "random sizes"),
        "cli/test_installed.py",
    ],
}
