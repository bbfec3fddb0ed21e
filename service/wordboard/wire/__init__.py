"""JSON in and out: what `openapi.yaml` describes, without the HTTP."""
