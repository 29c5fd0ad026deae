// Installs and builds the workspace on a machine that has only Node, npm and a C++ compiler.
import { install, pnpm } from "./workspace.mjs";

install();
pnpm("build");
