import java.io.BufferedReader;
import java.io.InputStreamReader;
import net.sf.jsqlparser.parser.CCJSqlParserUtil;
import net.sf.jsqlparser.parser.ParseException;
import net.sf.jsqlparser.statement.Statement;
import net.sf.jsqlparser.util.TablesNamesFinder;

/** Prints the tables that JSqlParser finds in each line of the input, and how it writes it back. */
public class ParserAnswers {
    public static void main(String[] arguments) {
        StringBuilder output = new StringBuilder();
        new BufferedReader(new InputStreamReader(System.in))
                .lines()
                .forEach(sql -> output.append(answer(sql)).append('\n'));
        System.out.print(output);
    }

    private static String answer(String sql) {
        try {
            Statement statement = parse(sql);
            String tables = String.join(",", new TablesNamesFinder().getTableList(statement));
            return tables + ":" + statement;
        } catch (ParseException | RuntimeException error) {
            return "refused";
        }
    }

    /** The two attempts of CCJSqlParserUtil.parse, without its thread for each statement. */
    private static Statement parse(String sql) throws ParseException {
        try {
            return CCJSqlParserUtil.newParser(sql).withAllowComplexParsing(false).Statement();
        } catch (ParseException error) {
            return CCJSqlParserUtil.newParser(sql).withAllowComplexParsing(true).Statement();
        }
    }
}
