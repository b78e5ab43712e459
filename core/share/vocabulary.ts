/**
 * Words that configuration is commonly made of. A value of such words alone says nothing secret. It is kept far
 * smaller than a dictionary, so that a passphrase does not pass for a setting.
 */
export const VOCABULARY = `
a able about above accept access account acl across action active adapter add addon address admin admission advertise
affinity after again age agent aggregate alert alias all alloc allocate allow alone alpha alpine already also alternate
always amazon amd an analytics and annotation another ansi any apache api app append application apply approve apt arch
archive are arg argo argocd argument arm around array artifact as asc ascii asia ask assert asset assign async at atomic
attach attempt attribute audience audit auth authentication authority authorization auto autoscale autoscaler available
average avoid aws azure back backend background backoff backup bad balance balancer banner base base64 baseline bash
basic batch be bearer because been before begin behavior behind below best beta between big billing bin binary bind
block blue body bool boolean boot bootstrap both bound branch break bridge broker browser bucket budget buffer build
builtin bundle burst busybox but by bypass byte cache call callback can canary cancel cannot cap capacity capture cart case cat
catalog catch category cd central cert certificate chain change channel char charset chart check checkout checksum child
chmod choice chown chunk cidr cipher claim class clean cleanup clear cli client clock clone close cloud cluster cmd code
collect collector color colour column com combine come command comment commit common compact compatible complete
component compress compression compute concurrency concurrent condition conf config configuration configure conflict
connect connection console const constant consumer contain container content context continue control controller convert
cookie copy core cors cost count counter country cpu crash crd create credential critical cron cross csi csv curl
current custom customer cycle daemon daily dark dashboard data database datadog datasource date day db dead deadline
debug decode dedicated deep default define deflate delay delete delimiter delta demo deny depend deploy deployment
deprecated depth desc describe description desired dest destination detail detect dev develop development device diff
digest dir direct directory disable discard discovery disk display distribute dns do doc docker document does domain
done down download drain drift driver drop dry dual dump duplicate duration during dynamic each early east echo edge
edit editor effect egress either elastic elasticsearch elif else email embed emit empty enable encode encrypt encryption
end endpoint enforce engine english enterprise entry entrypoint env environment envoy ephemeral equal err error esac
escape etc etcd eth eu europe eval even event every evict exact example exceed except exception exclude exec execute
exist exit expand expect experimental expire expiry explicit export exporter expose expr expression extend extension
external extra factor fail failover failure fallback false family fast fatal fault feature fetch few fi field file
filter final finalizer find finish first fix flag flat float flow flush flux folder follow font foo for force foreground
format forward found frame free frequency from front frontend full func function gate gateway gauge gcp general generate
generation generic get git github gitlab give global go gold good google grace graceful grafana grant graph gray great
green grep grey group grow grpc guard guest gzip half handle handler hard has hash have head header headless health
healthcheck healthy healthz heap heartbeat hello helm help here hidden hide high histogram history hit hold home hook
horizontal host hostname hot hotfix hour hourly how html http http2 https hub i18n icon id identity idle if ignore image
immediate immutable import in inactive inbound include increase indent index info infra ingest ingress inherit init
initial inject injector inline inner input insecure insert inside install instance int integer integration interface
internal internet interval into invalid inventory io ip ipv4 ipv6 is isolate issue issuer istio it item its jaeger jar
java javascript javax jdbc jitter jmx job join json just jvm jwt k3s k8s kafka keep keepalive kernel key keystore kill
kind know kube kubectl kubelet kubernetes kustomize label lag lang language large last late latency latest launch layer
layout lazy ldap leader lease least leave left legacy length less let letsencrypt level lib library license lifecycle
lifetime light like limit line linear link linkerd linux list listen listener lite little live liveness livez load local
locale localhost location lock log log4j logfmt logger login logout loki long look lookup loop loopback low lower
machine mail main maintenance major make manage management manager manifest manual many map mariadb mark mask master
match max maximum may medium mem member memcached memory merge mesh message meta metadata method metric micro middle
migrate migration milli min minimal minimum minor minute mirror miss mixed mkdir mock mode model modern modify module
mongo mongodb monitor month monthly more most mount move much multi multiple must mutate mutual my mysql name namespace
native near need nest net network never new next nfs nginx nightly nil no node none noop normal north northeast not note
nothing notice notification notify now null num number oauth object observe of off offline offset often oidc ok old omit
on oncall once one online only opaque open openshift opentelemetry operation operator opt option optional or orange order org
origin original orphan os otel other otherwise otlp our out outbound output outside over overlay override overwrite own
owner pack package page panel panic parallel param parameter parent parse parser part partial partition pass passive
passthrough password patch path pattern pause payload payment peer pending per percent performance period permanent
permission permissive permit persist persistence persistent phase php pick pid ping pipe pipeline place plain plaintext
plan platform please plugin pod point policy poll pool port portal post postgres postgresql pre prefer prefix premium
prepare present preserve preset pressure pretty prevent preview previous primary print printf priority private
privileged probe proc process processor prod produce producer product production profile program progress project
prometheus promote propagate property protect proto protocol provide provider provision provisioner proxy prune public
publish pull purge purple purpose push put python qa qps quantile query queue quick quiet quit quorum quota rabbitmq
random range rate ratio raw rbac reach read reader readiness readonly ready readyz real realm reason receive receiver
recent reconcile record recover recreate recursive red redirect redis reduce ref reference refresh refuse regex region
register registry regular reject relabel relay release reload remain remote remove rename render renew repeat replace
replica replication repo report repository request require rescue reserve reset resize resolve resolver resource
response rest restart restore restrict result resume resync retain retention retry return reuse reverse review revision
rewrite right robin role roll rollback rollout root rotate rotation round route router row rpc rule run runner runtime
safe same sample sampler sandbox save scale scan schedule scheduler schema scheme scope scrape script search second
secondary secret section secure security sed see seed segment select selector self send sender separate sequence serial
serve server service session set setting setup severity sh sha256 sha384 sha512 shard share shell shift ship shop short
should show shutdown side sidecar sign signal silent silver simple since single sink site size skip slack sleep slice
slot slow small smtp snapshot so socket soft some sort source south southeast space span spec special speed split spot
spread spring sql src ssd ssh ssl stable stack stage staging stale standalone standard standby start startup stat state
stateful static status stay stderr stdin stdout step sticky still stop storage store strategy stream strict string strip
structure style sub subject submit subnet subscribe succeed success such suffix sum summary support surge suspend svc
swap switch sync sys syslog system table tag tail taint take tar target task tcp team telemetry temp template temporary
tenant term terminal terminate termination terraform test text than that the their them theme then there these they
thing third this those thread three threshold throttle through ticket tier time timeout timer timestamp timezone tiny
title tls tlsv tmp to today todo token toleration too tool toolbar top topic topology total touch trace track traefik
traffic transform transport tree trigger trim true trust try ttl tune tunnel turn two type udp uid under unhealthy
unique unit unix unknown unless unlimited unmanaged unset until unused up update upgrade upload upon upper upstream uri
url us usage use user username usr utc utf8 util utility valid validate validation value var variable variant vault
vendor verbose verbosity verify version vertical very via view virtual visible volume wait want warm warn warning was
watch way we web webhook websocket week weekly weight well were west wget what when where whether which while white who
whole why wide wildcard will window with within without word work worker workflow workload workspace world would wrap
write writer wrong www x509 xml xms xmx xss yaml year yellow yes yet you your zero zip zipkin zone
`;
