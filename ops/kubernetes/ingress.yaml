# Limits and retries for ingress-nginx. Set both hosts, and add your own TLS.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: wordboard
  annotations:
    nginx.ingress.kubernetes.io/proxy-body-size: 256k
    # Every call is pure, so a POST is safe to send to another pod.
    nginx.ingress.kubernetes.io/proxy-next-upstream: error timeout invalid_header non_idempotent
    nginx.ingress.kubernetes.io/proxy-connect-timeout: "1"
    nginx.ingress.kubernetes.io/proxy-send-timeout: "3"
    nginx.ingress.kubernetes.io/proxy-read-timeout: "3"
    nginx.ingress.kubernetes.io/limit-rps: "200"
    nginx.ingress.kubernetes.io/limit-connections: "64"
spec:
  ingressClassName: nginx
  rules:
    - host: wordboard.example.com
      http:
        paths:
          # All but /metrics.
          - {path: /v1, pathType: Prefix, backend: &service {service: {name: wordboard, port: {name: http}}}}
          - {path: /, pathType: Exact, backend: *service}
          - {path: /docs, pathType: Prefix, backend: *service}
          - {path: /problems, pathType: Prefix, backend: *service}
          - {path: /swagger-ui, pathType: Prefix, backend: *service}
          - {path: /web, pathType: Prefix, backend: *service}
          - {path: /healthz, pathType: Prefix, backend: *service}
          - {path: /readyz, pathType: Prefix, backend: *service}
          - {path: /openapi.yaml, pathType: ImplementationSpecific, backend: *service}
          - {path: /openapi.json, pathType: ImplementationSpecific, backend: *service}
---
# The calls that may take long. A regular expression here would make every path above one, and / match /metrics.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: wordboard-long
  annotations:
    nginx.ingress.kubernetes.io/proxy-body-size: 4m
    nginx.ingress.kubernetes.io/proxy-next-upstream: error timeout invalid_header non_idempotent
    nginx.ingress.kubernetes.io/proxy-connect-timeout: "1"
    nginx.ingress.kubernetes.io/proxy-read-timeout: "60"
    nginx.ingress.kubernetes.io/limit-rps: "200"
    nginx.ingress.kubernetes.io/limit-connections: "64"
spec:
  ingressClassName: nginx
  rules:
    - host: wordboard.example.com
      http:
        paths:
          - {path: /v1/excelsior/hint, pathType: Exact, backend: &service {service: {name: wordboard, port: {name: http}}}}
          - {path: /v1/excelsior/preview, pathType: Exact, backend: *service}
          - {path: /v1/excelsior/replay, pathType: Exact, backend: *service}
          - {path: /v1/excelsior/suggest, pathType: Exact, backend: *service}
          - {path: /v1/wordmove/hint, pathType: Exact, backend: *service}
          - {path: /v1/wordmove/preview, pathType: Exact, backend: *service}
          - {path: /v1/wordmove/replay, pathType: Exact, backend: *service}
          - {path: /v1/wordmove/suggest, pathType: Exact, backend: *service}
