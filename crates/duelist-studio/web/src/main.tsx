import "./theme.css";
import { render } from "preact";
import { App } from "./app";
import { connect } from "./socket";

render(<App />, document.body);
connect();
