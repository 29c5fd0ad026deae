/*! Bundles Apache ECharts (Apache-2.0, © The Apache Software Foundation), ZRender (BSD-3-Clause, © Baidu Inc.), and Preact (MIT, © Jason Miller). */
import { render } from "preact";
import type { ReportData } from "../report-data.js";
import { App } from "./app.js";
import "./styles/base.css";
import "./styles/answers.css";
import "./styles/charts.css";
import "./styles/episodes.css";
import "./styles/tables.css";

const data: ReportData = JSON.parse(document.getElementById("data")?.textContent ?? "");
render(<App first={data} />, document.getElementById("report") as HTMLElement);
