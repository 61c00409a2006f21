// Takes secrets out of an excerpt. search.js loads this only for an error that the book lacks.

import { learnSecrets } from "./engine/redact/looks.js";
import { withoutSecrets } from "./engine/redact/redact.js";
import { ownScript } from "./load.js";

ownScript.fixbook?.set("learnSecrets", learnSecrets).set("withoutSecrets", withoutSecrets);
