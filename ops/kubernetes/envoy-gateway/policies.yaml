# Retries and limits for ../gateway.yaml under Envoy Gateway. One list, so that the policies can share their parts.
apiVersion: v1
kind: List
items:
  - apiVersion: gateway.networking.k8s.io/v1
    kind: GatewayClass
    metadata: {name: wordboard}
    spec: {controllerName: gateway.envoyproxy.io/gatewayclass-controller}

  - apiVersion: gateway.envoyproxy.io/v1alpha1
    kind: ClientTrafficPolicy
    metadata: {name: wordboard}
    spec:
      targetRefs: [{group: gateway.networking.k8s.io, kind: Gateway, name: wordboard}]
      connection: {bufferLimit: 4Mi}  # room for the largest body, which a retry sends again
      timeout:
        http: {requestReceivedTimeout: 20s}

  - apiVersion: gateway.envoyproxy.io/v1alpha1
    kind: BackendTrafficPolicy
    metadata: {name: wordboard-long}
    spec: &long
      targetRefs: [{group: gateway.networking.k8s.io, kind: HTTPRoute, name: wordboard, sectionName: long}]
      requestBuffer: {limit: 256Ki}
      compressor: [{type: Gzip, gzip: {}}]
      # Every call is pure, so even a POST that was half answered is safe to send to another pod.
      retry: &retry
        numRetries: 2
        retryOn: {triggers: [connect-failure, reset]}
      # Envoy's own bounds of 1,024 would refuse part of a school that opens the playground.
      circuitBreaker: {maxConnections: 4096, maxPendingRequests: 4096, maxParallelRequests: 4096}
      timeout:
        tcp: {connectTimeout: 1s}
        http: {connectionIdleTimeout: 60s}  # the service closes after 75
      # For each client address, in each rule of the route, on each of Envoy's pods.
      # A school is one address, and Envoy allows no burst, so the limit is by the minute.
      rateLimit:
        local:
          rules:
            - clientSelectors: [{sourceCIDR: {type: Distinct, value: 0.0.0.0/0}}]
              limit: &rate {requests: 36000, unit: Minute}
            - clientSelectors: [{sourceCIDR: {type: Distinct, value: "::/0"}}]
              limit: *rate

  - apiVersion: gateway.envoyproxy.io/v1alpha1
    kind: BackendTrafficPolicy
    metadata: {name: wordboard-records}
    spec:
      <<: *long
      targetRefs: [{group: gateway.networking.k8s.io, kind: HTTPRoute, name: wordboard, sectionName: records}]
      requestBuffer: {limit: 4Mi}

  - apiVersion: gateway.envoyproxy.io/v1alpha1
    kind: BackendTrafficPolicy
    metadata: {name: wordboard-ordinary}
    spec:
      <<: *long
      targetRefs: [{group: gateway.networking.k8s.io, kind: HTTPRoute, name: wordboard, sectionName: ordinary}]
      retry:
        <<: *retry
        perRetry: {timeout: 3s}  # a frozen pod still accepts connections, so only its silence gives it away
