import { t } from 'i18next';
import { type ReactNode, useState } from 'react';
import { InlineMarkdown } from '../../../ui/markdown/Markdown.tsx';
import classes from './api.module.css';
import { type Call, objectsIn, type Schema, typeOf } from './openapi.ts';

/** Draws what it holds only once it is open: the whole document has thousands of fields. */
function Fold({ summary, children }: { summary: ReactNode; children: ReactNode }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{summary}</summary>
      {isOpen && children}
    </details>
  );
}

function Fields({ of, isInput }: { of: Schema; isInput: boolean }): ReactNode {
  return objectsIn(of).map(({ properties = {}, required = [] }) => (
    <ul key={JSON.stringify(properties)} className={classes.fields}>
      {Object.entries(properties).map(([name, schema]) => {
        const line = (
          <>
            <b>{name}</b> <span>{typeOf(schema)}</span>{' '}
            {isInput && required.includes(name) && <em>{t('apiReference.required')}</em>}
          </>
        );
        return (
          <li key={name}>
            {objectsIn(schema).length === 0 ? (
              line
            ) : (
              <Fold summary={line}>
                <Fields of={schema} isInput={isInput} />
              </Fold>
            )}
          </li>
        );
      })}
    </ul>
  ));
}

function Part({ name, of }: { name: 'parameters' | 'body' | 'reply'; of?: Schema }): ReactNode {
  if (!of || objectsIn(of).length === 0) return null;
  return (
    <>
      <h3>{t(`apiReference.${name}`)}</h3>
      <Fields of={of} isInput={name !== 'reply'} />
    </>
  );
}

export function CallEntry({ call }: { call: Call }): ReactNode {
  const { method, path, summary, security, parameters, requestBody, responses } = call;
  const parameterSchema = {
    properties: Object.fromEntries(parameters.map(({ name, schema }) => [name, schema])),
    required: parameters.filter(({ required }) => required).map(({ name }) => name),
  };
  const head = (
    <>
      <b>{method}</b> <code>{path}</code> <InlineMarkdown text={summary} />
    </>
  );
  return (
    <div className={classes.call}>
      <Fold summary={head}>
        <div className={classes.details}>
          {security && <p>{t('apiReference.open')}</p>}
          <Part name="parameters" of={parameterSchema} />
          <Part name="body" of={Object.values(requestBody?.content ?? {})[0]?.schema} />
          <Part
            name="reply"
            of={Object.values(responses[200].content)[0]?.schema?.properties?.data}
          />
        </div>
      </Fold>
    </div>
  );
}
