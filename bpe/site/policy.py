"""The page's Content-Security-Policy.

In a sandboxed frame WebKit matches nothing to 'self', and the build cannot know the site's address.
So a first policy sets the outer limits, and the page's first script adds a second that names the
origin. Browsers enforce both.
"""

import base64
import hashlib
import json

_POLICY = "; ".join(
    [
        "default-src 'none'",
        "script-src {own} 'wasm-unsafe-eval'{first_script}",
        # A frame without an origin can start its worker only from a data: URL.
        "worker-src {own} data:",
        "style-src {own}",
        "img-src {own} data:",
        "manifest-src {own}",
        # The Embed dialog previews the page itself.
        "frame-src {own}",
        # A link may name a tokenizer or a corpus on the course's own host.
        "connect-src https: http:",
        "base-uri 'none'",
        "form-action 'none'",
    ]
)

_NARROW = f"""{{
const own = self.origin === "null" ? location.origin : "'self'";
const meta = document.createElement("meta");
meta.httpEquiv = "Content-Security-Policy";
meta.content = `{_POLICY.format(own="${own}", first_script="")}`;
document.head.append(meta);
}}""".replace("\n", " ")  # One line, so that no change of line ends can alter its hash.


def policy_markup() -> str:
    outer = _POLICY.format(own="https: http:", first_script=" {script}")
    return under_policy(outer, _NARROW)


def under_policy(policy: str, script: str) -> str:
    """A policy and then a script, which the policy allows where it says {script}."""
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    content = policy.format(script=f"'sha256-{digest}'")
    meta = f'<meta http-equiv="Content-Security-Policy" content="{content}">'
    return f"{meta}<script>{script}</script>"


def inline_json(value: object) -> str:
    """Without "<", nothing in the value can end the element that it stands in."""
    return json.dumps(value, separators=(",", ":")).replace("<", "\\u003c")
