import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.StringJoiner;

/** Runs each line of the input on the database at a URL, and prints a line of values for it. */
public class H2Answers {
    public static void main(String[] arguments) throws Exception {
        StringBuilder output = new StringBuilder();
        try (Connection connection = DriverManager.getConnection(arguments[0]);
                Statement statement = connection.createStatement()) {
            new BufferedReader(new InputStreamReader(System.in))
                    .lines()
                    .forEach(sql -> output.append(answer(statement, sql)).append('\n'));
        }
        System.out.print(output);
    }

    private static String answer(Statement statement, String sql) {
        StringJoiner values = new StringJoiner(" ");
        try {
            if (statement.execute(sql)) {
                ResultSet rows = statement.getResultSet();
                while (rows.next()) {
                    for (int column = 1; column <= rows.getMetaData().getColumnCount(); column++) {
                        values.add(rows.getString(column));
                    }
                }
            }
        } catch (SQLException error) {
            return "refused";
        }
        return values.toString();
    }
}
