import { ACCESS_RULES } from './access.ts';
import { ADMISSION_RULES } from './admission.ts';
import { AUTOSCALER_RULES } from './autoscalers.ts';
import { CLUSTER_RULES } from './cluster.ts';
import { CONFIG_RULES } from './config.ts';
import { CONTAINER_RULES } from './containers.ts';
import { DEVICE_RULES } from './devices.ts';
import { EVENT_RULES } from './events.ts';
import { EXTENSION_RULES } from './extensions.ts';
import { JOB_RULES } from './jobs.ts';
import { META_RULES } from './meta.ts';
import { NETWORK_RULES } from './network.ts';
import { POD_SPEC_RULES } from './pod-spec.ts';
import { POD_RULES } from './pods.ts';
import type { RuleTable } from './rules.ts';
import { SERVICE_RULES } from './services.ts';
import { STORAGE_RULES } from './storage.ts';
import { VOLUME_RULES } from './volumes.ts';
import { WORKLOAD_RULES } from './workloads.ts';

export const RULES: RuleTable = {
  ...ACCESS_RULES,
  ...ADMISSION_RULES,
  ...AUTOSCALER_RULES,
  ...CLUSTER_RULES,
  ...CONFIG_RULES,
  ...CONTAINER_RULES,
  ...DEVICE_RULES,
  ...EVENT_RULES,
  ...EXTENSION_RULES,
  ...JOB_RULES,
  ...META_RULES,
  ...NETWORK_RULES,
  ...POD_RULES,
  ...POD_SPEC_RULES,
  ...SERVICE_RULES,
  ...STORAGE_RULES,
  ...VOLUME_RULES,
  ...WORKLOAD_RULES,
};
