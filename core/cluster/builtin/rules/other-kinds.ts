import type { Probed } from '../probed.ts';
import probed from '../probed-others.generated.json' with { type: 'json' };
import { ACCESS_RULES } from './access.ts';
import { ADMISSION_RULES } from './admission.ts';
import { API_SERVICE_RULES } from './api-services.ts';
import { AUTOSCALER_RULES } from './autoscalers.ts';
import { CLUSTER_RULES } from './cluster.ts';
import { CONFIG_RULES } from './config.ts';
import { CRD_RULES } from './crds.ts';
import { CRON_JOB_RULES } from './cron-jobs.ts';
import { DEVICE_RULES } from './devices.ts';
import { EVENT_RULES } from './events.ts';
import { FLOW_CONTROL_RULES } from './flow-control.ts';
import { JOB_RULES } from './jobs.ts';
import { NETWORK_RULES } from './network.ts';
import { PERSISTENT_VOLUME_RULES } from './persistent-volumes.ts';
import { POD_RULES } from './pods.ts';
import { QUOTA_RULES } from './quotas.ts';
import type { RuleTable } from './rules.ts';
import { SERVICE_RULES } from './services.ts';
import { STORAGE_RULES } from './storage.ts';
import { WORKLOAD_RULES } from './workloads.ts';

/** The kinds that the page's first result does not need. */
export const OTHER_RULES: RuleTable = {
  ...ACCESS_RULES,
  ...ADMISSION_RULES,
  ...API_SERVICE_RULES,
  ...AUTOSCALER_RULES,
  ...CLUSTER_RULES,
  ...CONFIG_RULES,
  ...CRD_RULES,
  ...CRON_JOB_RULES,
  ...DEVICE_RULES,
  ...EVENT_RULES,
  ...FLOW_CONTROL_RULES,
  ...JOB_RULES,
  ...NETWORK_RULES,
  ...PERSISTENT_VOLUME_RULES,
  ...POD_RULES,
  ...QUOTA_RULES,
  ...SERVICE_RULES,
  ...STORAGE_RULES,
  ...WORKLOAD_RULES,
};

export const OTHER_PROBED = probed as Probed;
