import { asOneReport, groupedBy } from '../../model/places';
import type { Rule } from '../../rule';
import { secretsIn } from '../../safety/secrets';
import { replacing } from '../../text-edits';
import { withBody } from '../example';

// In pieces, so that scanners do not take this made-up key for a leak.
const MADE_UP_KEY = ['9fK2mQ7x', 'Lp4Rt8Vw', 'Zc3Hn6Jb', 'Ys5Dg1Ae'].join('');

/** The rest of an address that only shows the form of one. */
const AT_MADE_UP_HOST = /^@(?:host(?:name)?|(?:[\w-]+\.)*example\.(?:com|org|net))(?![\w.-])/;

export const pastedSecret: Rule = {
  id: 'pasted-secret',
  severity: 'warning',
  docs: {
    what: 'The text holds what looks like a real key, token, password or private key. Placeholders and the samples in vendors’ manuals are left alone.',
    why: 'A skill is shared, committed and sent to the model, and the key goes with it.',
    basis: 'judgement',
    bad: withBody(`The ledger takes \`api_key=${MADE_UP_KEY}\`.`),
    good: withBody('The ledger takes `api_key=$LEDGER_KEY`.'),
  },
  check({ skill, t }) {
    const secrets = secretsIn(skill.text).filter(({ end }) => !AT_MADE_UP_HOST.test(skill.text.slice(end, end + 40)));
    const reports = secrets.map(({ start, end, kind }) => {
      const variable = `$${kind.toUpperCase().replaceAll(' ', '_')}_KEY`;
      // The message never repeats the key, since it ends up in logs.
      const message = t(
        `This looks like a real secret (${kind}), and whoever gets the skill gets it too. Revoke it, and read it from an environment variable.`,
        `这看起来是真实的密钥（${kind}），拿到技能的人都能看到它。请将其吊销，并改从环境变量读取。`,
      );
      return {
        start,
        end,
        message,
        fixes: () => [
          replacing({ start, end }, variable, t(`Replace it with ${variable}`, `替换为 ${variable}`), false),
        ],
      };
    });
    return groupedBy(reports, ({ start, end }) => skill.text.slice(start, end)).map(asOneReport);
  },
};
