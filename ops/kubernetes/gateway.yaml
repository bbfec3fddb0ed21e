# The way in, in the Gateway API's standard channel. Set the host, and add a listener with your own TLS.
# That channel has no retries, body limits or rate limits: envoy-gateway/ adds them for one implementation.
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata:
  name: wordboard
spec:
  gatewayClassName: wordboard  # made in envoy-gateway/; or name a class that your cluster has
  listeners:
    - {name: http, protocol: HTTP, port: 80, hostname: wordboard.example.com}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: wordboard
spec:
  parentRefs: [{name: wordboard}]
  # The rules differ in the policies that refer to them by name. An exact path wins over a prefix.
  rules:
    - name: ordinary  # all but /metrics
      backendRefs: &service [{name: wordboard, port: 8000}]
      timeouts: &timeouts {request: 60s}  # a costly call may wait for 45 in the service
      matches:
        - path: {type: PathPrefix, value: /v1}
        - path: {type: PathPrefix, value: /docs}
        - path: {type: PathPrefix, value: /problems}
        - path: {type: PathPrefix, value: /swagger-ui}
        - path: {type: PathPrefix, value: /web}
        - path: {type: Exact, value: /}
        - path: {type: Exact, value: /healthz}
        - path: {type: Exact, value: /readyz}
        - path: {type: Exact, value: /openapi.yaml}
        - path: {type: Exact, value: /openapi.json}
        - path: {type: Exact, value: /fixtures.json}
    - name: long  # they may take seconds
      backendRefs: *service
      timeouts: *timeouts
      matches:
        - path: {type: Exact, value: /v1/excelsior/hint}
        - path: {type: Exact, value: /v1/excelsior/preview}
        - path: {type: Exact, value: /v1/excelsior/puzzle}
        - path: {type: Exact, value: /v1/excelsior/suggest}
        - path: {type: Exact, value: /v1/wordmove/hint}
        - path: {type: Exact, value: /v1/wordmove/preview}
        - path: {type: Exact, value: /v1/wordmove/suggest}
    - name: records  # they may take seconds, and have large bodies
      backendRefs: *service
      timeouts: *timeouts
      matches:
        - path: {type: Exact, value: /v1/excelsior/replay}
        - path: {type: Exact, value: /v1/excelsior/review}
        - path: {type: Exact, value: /v1/wordmove/replay}
        - path: {type: Exact, value: /v1/wordmove/review}
