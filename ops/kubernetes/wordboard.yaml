# Set `image` to your own build of ops/Dockerfile, and the host in gateway.yaml, then:
# kubectl apply --recursive --filename ops/kubernetes
apiVersion: apps/v1
kind: Deployment
metadata:
  name: wordboard
spec:
  selector:
    matchLabels: {app: wordboard}
  strategy:
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
  template:
    metadata:
      labels: {app: wordboard}
      annotations: {prometheus.io/scrape: "true", prometheus.io/port: "8000"}
    spec:
      automountServiceAccountToken: false
      # Or the Service would set WORDBOARD_PORT=tcp://..., which is no port.
      enableServiceLinks: false
      # The drain below, and then up to 60 s for the requests in flight.
      terminationGracePeriodSeconds: 75
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app: wordboard}
      containers:
        - name: wordboard
          image: wordboard:3.0.0
          ports: [{name: http, containerPort: 8000}]
          env:
            - name: WORDBOARD_DICTIONARIES
              value: ""  # /lists, to serve your own word lists from the volume below
          resources:
            requests: {cpu: "1", memory: 2Gi}
            # No CPU limit: it stops the whole container once searches have spent it, and moves with it.
            limits: {memory: 2Gi}
          startupProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 1
            failureThreshold: 60
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 5
            timeoutSeconds: 5
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            timeoutSeconds: 10
          lifecycle:
            # SIGTERM resets connections not yet accepted, so keep serving until the pod is out of the Service.
            preStop:
              exec: {command: [sleep, "10"]}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
            - {name: lists, mountPath: /lists, readOnly: true}
      volumes:
        - name: tmp
          emptyDir: {medium: Memory, sizeLimit: 16Mi}
        # kubectl create configmap wordboard-lists --from-file FOLDER. For over 1 MiB in all, use a volume of your own.
        - name: lists
          configMap: {name: wordboard-lists, optional: true}
---
apiVersion: v1
kind: Service
metadata:
  name: wordboard
spec:
  selector: {app: wordboard}
  ports: [{name: http, port: 8000, targetPort: http}]
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: wordboard
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: wordboard}
  minReplicas: 2
  maxReplicas: 10
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 80}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: wordboard
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app: wordboard}
