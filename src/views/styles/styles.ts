import base from "./base.css"
import buttons from "./buttons.css"
import charts from "./charts.css"
import conversation from "./conversation.css"
import discover from "./discover.css"
import forms from "./forms.css"
import history from "./history.css"
import host from "./host.css"
import lights from "./lights.css"
import settings from "./settings.css"
import signs from "./signs.css"

const sheets = [base, signs, buttons, forms, settings, discover, charts, history, lights, conversation]

/** These sheets are nested under our root's class, so only `host.css` reaches the host's own elements. */
export const STYLES = `.mcp-switchboard{${sheets.join("")}} ${host} @keyframes mcp-switchboard-spin{to{rotate:1turn}}`
