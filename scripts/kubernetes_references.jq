# Given a List of Kubernetes objects, prints each name or selector in it that points at nothing.
# The API server accepts all of these.
.items as $all
| [$all[] | select(.kind == "Deployment" or .kind == "StatefulSet").spec.template] as $pods
| def named($kind; $name): $all[] | select(.kind == $kind and .metadata.name == $name);
  def selected($labels):
    $pods[] | select(.metadata.labels as $own | $labels | to_entries | all($own[.key] == .value));
  def need(found; $fault): if isempty(found) then $fault else empty end;
  def need_port(pods; $port):
    need(pods.spec.containers[].ports[]? | select(.name == $port or .containerPort == $port);
         "no container has the port \($port)");
  def need_object($kind; $name): need(named($kind; $name); "there is no \($kind) \($name)");

$all[] | . as $object
| (
    ((select(.kind == "Service").spec.selector),
     (.. | objects | (.podSelector, .labelSelector, .selector) | objects | .matchLabels | values)
     | need(selected(.); "no pod has the labels \(tojson)")),

    (select(.kind == "Service").spec | .ports[].targetPort as $port
     | need_port(selected(.selector); $port)),
    (select(.kind == "NetworkPolicy").spec | .ingress[]?.ports[]?.port as $port
     | need_port(selected(.podSelector.matchLabels); $port)),
    (.spec.template | values | (.. | objects | .httpGet.port | values) as $port
     | need_port(.; $port)),

    (.. | objects | (.secretRef.name, .secretName) | values | need_object("Secret"; .)),
    (.. | objects | (.configMapRef.name, .configMap.name) | values | need_object("ConfigMap"; .)),
    (.. | objects | .secretKeyRef | values | . as $wanted
     | need(named("Secret"; $wanted.name).data[$wanted.key] | values;
            "there is no Secret \($wanted.name) with the key \($wanted.key)")),
    (.spec.scaleTargetRef | values | need_object(.kind; .name)),
    (.spec.serviceName | values | need_object("Service"; .))
  )
| "\($object.kind) \($object.metadata.name): \(.)"
