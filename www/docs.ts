// The styles of the docs pages, which have no script of their own.
import "./src/ui/tokens.css";
import "./docs.css";
